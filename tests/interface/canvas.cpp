#include "tests/interface/canvas.h"

#include "examples/common/vulkan_objects.h"

namespace sunfit::test {

Canvas::Canvas(Context& context, glm::uvec2 size)
    : depth_(context.headless.device().createImage({gpu::Format::R32Float, size.x, size.y})),
      mask_(context.headless.device().createImage(
          {.format = gpu::Format::R8Unorm, .width = size.x, .height = size.y, .use = gpu::ImageUse::Storage})),
      readback_(context.headless.device().createBuffer(uint64_t{size.x} * size.y, gpu::Memory::Readback)) {}

sunfit_vk_surfaces Canvas::upload(Commands& commands, const std::vector<float>& depths) const {
    commands.copy(commands.upload(std::as_bytes(std::span(depths))), *depth_);
    const VkDescriptorImageInfo image = gpu::vulkan::descriptor(*depth_);
    return {.depth = {image.imageView, image.imageLayout}};
}

VkImageView Canvas::freshMask(Commands& commands) const {
    commands.clear(*mask_, {0.5F});
    return gpu::vulkan::native(*mask_).view();
}

View::Pending Canvas::read(Commands& commands, const Eye& eye) const {
    commands.copy(*mask_, *readback_);
    return [this, eye] {
        Picture picture{.eye = eye, .mask = std::vector<uint8_t>(readback_->bytes())};
        std::memcpy(picture.mask.data(), readback_->mapped(), picture.mask.size());
        return picture;
    };
}

float groundDepthAt(float rows) {
    // A plane's depth is linear across the picture, and the camera is level.
    static const std::vector<float> kDepths = Eye().depths();
    return std::lerp(kDepths.front(), kDepths.back(), (rows - 0.5F) / (kHeight - 1));
}

void recordMaps(Commands& commands, const View& view, const sunfit_frame& frame, const sunfit_vk_surfaces* surfaces) {
    sunfit_vk_casters_update(frame.casters, commands.handle());
    sunfit_vk_view_fit(view.handle, commands.handle(), &frame, surfaces);
    sunfit_vk_view_draw(view.handle, commands.handle(), nullptr, nullptr);
}

void recordAndDiscard(Context& context, const renderer::Headless::Recorder& record) {
    example::Objects objects(context.headless.contextDesc().device);
    Commands commands(context.headless.device(), objects.makeCommandBuffer(context.headless.queueFamily()));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    example::check(vkBeginCommandBuffer(commands.handle(), &begin));
    context.beginFrame();
    record(commands);
    sunfit_context_discard_frame(context.handle);
}

std::vector<glm::vec4> probe(Context& context, const View& view, const gpu::Shader& shader,
                             const std::vector<glm::vec4>& positions) {
    const auto probes = context.bufferOf(positions);

    const sunfit_vk_resources bound = view.resources();
    const gpu::vulkan::VulkanBuffer fit(bound.fit.buffer);
    const gpu::vulkan::VulkanBuffer tiles(bound.tiles.buffer);
    const gpu::vulkan::VulkanImage depths(bound.depth_map.imageView, bound.depth_map.imageLayout);
    const gpu::vulkan::VulkanImage words(bound.word_map.imageView, bound.word_map.imageLayout);
    context.run([&](Commands& commands) {
        commands.dispatch(
            {&shader},
            {gpu::storage(*probes), gpu::uniform({fit, bound.fit.offset, bound.fit.range}), gpu::texture(depths),
             gpu::texture(words), gpu::sampler(), gpu::storage({tiles, bound.tiles.offset, bound.tiles.range})},
            {static_cast<uint32_t>(positions.size())});
    });
    return context.headless.read<glm::vec4>(*probes);
}

Picture hardened(Picture picture) {
    for (uint8_t& visibility : picture.mask) {
        if (visibility < 32) visibility = 0;
        if (visibility > 223) visibility = 255;
    }
    return picture;
}

}  // namespace sunfit::test
