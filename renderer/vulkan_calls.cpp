// The renderer's calls into <sunfit/vulkan.h>.
#include "renderer/headless.h"

namespace sunfit::renderer {
namespace {

VkCommandBuffer handleOf(gpu::Commands& commands) {
    return static_cast<gpu::vulkan::VulkanCommands&>(commands).handle();
}

sunfit_vk_image sampled(const gpu::Image* image) {
    if (image == nullptr) return {};
    return {gpu::vulkan::native(*image).view(), gpu::vulkan::native(*image).restingLayout()};
}

std::unique_ptr<gpu::Image> borrowImage(const VkDescriptorImageInfo& image) {
    return std::make_unique<gpu::vulkan::VulkanImage>(image.imageView, image.imageLayout);
}

}  // namespace

BorrowedRange borrow(gpu::Device& device, const VkDescriptorBufferInfo& info) {
    if (info.buffer == VK_NULL_HANDLE) return {};
    return {device.borrowBuffer(sunfit_vk_buffer(info.buffer)), info.offset, info.range};
}

sunfit_status Headless::createContext(sunfit_error_callback onError, bool layerOutput, sunfit_context*& context) {
    sunfit_vk_context_desc desc = desc_;
    desc.enabled.layer_output = desc.enabled.layer_output && layerOutput;
    desc.on_error = onError;
    return sunfit_vk_context_create(&desc, &context);
}

sunfit_status Headless::updateCasters(gpu::Commands& commands, sunfit_casters& casters) {
    return sunfit_vk_casters_update(&casters, handleOf(commands));
}

sunfit_status Headless::posedVertices(sunfit_casters& casters, sunfit_instance instance, PosedVertices& vertices) {
    sunfit_vk_posed_vertices posed{};
    const sunfit_status status = sunfit_vk_instance_posed_vertices(&casters, instance, &posed);
    vertices = {borrow(*gpu_, posed.positions), borrow(*gpu_, posed.normals)};
    return status;
}

sunfit_status Headless::fitView(gpu::Commands& commands, sunfit_view& view, const sunfit_frame& frame,
                                const gpu::Image* depth, const gpu::Image* normals) {
    const sunfit_vk_surfaces surfaces{.depth = sampled(depth), .normals = sampled(normals)};
    return sunfit_vk_view_fit(&view, handleOf(commands), &frame, &surfaces);
}

sunfit_status Headless::drawView(gpu::Commands& commands, sunfit_view& view) {
    return sunfit_vk_view_draw(&view, handleOf(commands), nullptr, nullptr);
}

sunfit_status Headless::resolveView(gpu::Commands& commands, sunfit_view& view, const gpu::Image& mask) {
    return sunfit_vk_view_resolve(&view, handleOf(commands), sampled(&mask).view);
}

sunfit_status Headless::viewResources(const sunfit_view& view, BorrowedMaps& maps) {
    sunfit_vk_resources bound{};
    const sunfit_status status = sunfit_vk_view_resources(&view, &bound);
    bound.counters.range = sizeof(sunfit_counters);
    maps = {{borrowImage(bound.depth_map), borrowImage(bound.word_map)},
            borrow(*gpu_, bound.fit),
            borrowImage(bound.soft_map),
            borrow(*gpu_, bound.tiles),
            borrow(*gpu_, bound.counters)};
    return status;
}

sunfit_status Headless::drawLights(gpu::Commands& commands, sunfit_lights& lights, const sunfit_lights_frame& frame) {
    return sunfit_vk_lights_draw(&lights, handleOf(commands), &frame);
}

sunfit_status Headless::lightsResources(const sunfit_lights& lights, BorrowedAtlas& atlas) {
    sunfit_vk_lights_resources bound{};
    const sunfit_status status = sunfit_vk_lights_get_resources(&lights, &bound);
    atlas = {{borrowImage(bound.atlas), borrowImage(bound.words)}, borrow(*gpu_, bound.lights)};
    return status;
}

}  // namespace sunfit::renderer
