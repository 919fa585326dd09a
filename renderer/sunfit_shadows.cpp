#include "renderer/sunfit_shadows.h"

namespace sunfit::renderer {
namespace {

sunfit_vk_image sampled(const gpu::Image& image) {
    return {gpu::vulkan::native(image).view(), gpu::vulkan::native(image).restingLayout()};
}

}  // namespace

SunfitShadows::SunfitShadows(gpu::Device& device, sunfit_context& context)
    : device_(device), counters_(device.createBuffer(sizeof(sunfit_counters), gpu::Memory::Readback)) {
    sunfit_view* view = nullptr;
    require(sunfit_view_create(&context, nullptr, &view));
    view_.reset(view);
}

void SunfitShadows::record(gpu::vulkan::VulkanCommands& commands, const FrameInputs& frame) {
    record(commands, frame, frame.declared(), *frame.targets.depth);
}

void SunfitShadows::record(gpu::vulkan::VulkanCommands& commands, const FrameInputs& frame,
                           const sunfit_frame& declared, const gpu::Image& depth) {
    drawMaps(commands, frame, declared, depth);
    resolve(commands, *frame.targets.mask);

    VkDescriptorBufferInfo counters = resources().counters;
    counters.range = sizeof(sunfit_counters);
    commands.copy(BorrowedRange(device_, counters).range(), *counters_, 0);
}

void SunfitShadows::drawMaps(gpu::vulkan::VulkanCommands& commands, const FrameInputs& frame,
                             const sunfit_frame& declared, const gpu::Image& depth) {
    sunfit_vk_surfaces surfaces{.depth = sampled(depth)};
    if (frame.settings.giveNormals) surfaces.normals = sampled(*frame.targets.triangleNormals);
    sunfit_settings settings = frame.settings.shadows;
    if (frame.needsMaps()) settings.mask_only = false;

    require(sunfit_view_configure(view_.get(), &settings));
    require(sunfit_vk_view_fit(view_.get(), commands.handle(), &declared, &surfaces));
    require(sunfit_vk_view_draw(view_.get(), commands.handle(), nullptr, nullptr));
}

void SunfitShadows::resolve(gpu::vulkan::VulkanCommands& commands, const gpu::Image& mask) {
    require(sunfit_vk_view_resolve(view_.get(), commands.handle(), sampled(mask).view));
}

ShadowWork SunfitShadows::work() const {
    ShadowWork work;
    require(sunfit_view_get_info(view_.get(), &work.info));
    std::memcpy(&work.counters, counters_->mapped(), sizeof work.counters);
    return work;
}

sunfit_vk_resources SunfitShadows::resources() const {
    sunfit_vk_resources resources{};
    require(sunfit_vk_view_resources(view_.get(), &resources));
    return resources;
}

}  // namespace sunfit::renderer
