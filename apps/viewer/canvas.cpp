#include "apps/viewer/canvas.h"

#include <backends/imgui_impl_vulkan.h>

#include "apps/viewer/map_cells.h"
#include "apps/viewer/outlines.h"
#include "viewer_shaders.h"

namespace sunfit::viewer {
namespace {

constexpr gpu::Format kFormat = gpu::Format::Rgba8Unorm;

void drawColumns(gpu::Commands& commands, const Side& side, uint32_t firstColumn, uint32_t endColumn) {
    if (firstColumn >= endColumn) return;
    commands.setViewport({firstColumn, 0, endColumn - firstColumn, side.targets.viewport.height});
    commands.bind({&kFillVertex, &kPictureFragment, {side.isMask}}, {gpu::texture(side.image())});
    commands.draw(3, 1, 0, 0);
}

void drawPictures(gpu::Commands& commands, const State& state, const Viewport& viewport) {
    const uint32_t width = state.shot.settings.width;
    if (!state.shot.wipes()) return drawColumns(commands, viewport.sunfit(), 0, width);
    // The column between the two keeps the clear colour, as a divider.
    const auto divider = static_cast<uint32_t>(state.wipeShare * static_cast<float>(width));
    drawColumns(commands, viewport.sunfit(), 0, divider);
    drawColumns(commands, viewport.classic(), divider + 1, width);
}

}  // namespace

Canvas::Canvas(renderer::Headless& headless) : headless_(headless) {
    const sunfit_vk_context_desc& vulkan = headless.contextDesc();
    const VkDescriptorPoolSize font{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1};
    const VkDescriptorPoolCreateInfo pool{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &font};
    fontPool_ = {vulkan.device, vkCreateDescriptorPool, vkDestroyDescriptorPool, pool, "vkCreateDescriptorPool"};
    ImGui_ImplVulkan_InitInfo info{
        .Instance = vulkan.instance,
        .PhysicalDevice = vulkan.physical_device,
        .Device = vulkan.device,
        .QueueFamily = headless.queueFamily(),
        .Queue = headless.queue(),
        .DescriptorPool = fontPool_.get(),
        .MinImageCount = 2,
        .ImageCount = 2,
        .CheckVkResultFn = [](VkResult result) { gpu::vulkan::check(result, "Dear ImGui"); }};
    ImGui_ImplVulkan_Init(&info, headless.device().pipelines().renderPass({.colors = {kFormat}}, 0));
    headless.run([](gpu::vulkan::VulkanCommands& commands) { ImGui_ImplVulkan_CreateFontsTexture(commands.handle()); });
    ImGui_ImplVulkan_DestroyFontUploadObjects();
}

Canvas::~Canvas() { ImGui_ImplVulkan_Shutdown(); }

const gpu::Image& Canvas::draw(const State& state, Viewport& viewport, ImDrawData* interface) {
    const renderer::Settings& settings = state.shot.settings;
    const gpu::ImageDesc desc{kFormat, settings.width, settings.height, 0, 1, gpu::ImageUse::Target};
    if (!image_ || image_->desc() != desc) image_ = headless_.device().createImage(desc);
    const Fit* frozenFit = state.shot.frozenCamera ? &viewport.fit() : nullptr;
    headless_.run([&](gpu::vulkan::VulkanCommands& commands) {
        commands.beginPass({.colors = {{{image_.get(), gpu::ClearValue{1, 1, 1, 1}}}}});
        drawPictures(commands, state, viewport);
        if (frozenFit != nullptr) drawOutlines(commands, state.shot, viewport, *frozenFit);
        drawMapCells(commands, layOutMapCells(state), viewport.maps());
        if (interface != nullptr) ImGui_ImplVulkan_RenderDrawData(interface, commands.handle());
        commands.endPass();
    });
    return *image_;
}

}  // namespace sunfit::viewer
