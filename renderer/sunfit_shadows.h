// Shadows by sunfit: fit, draw, resolve.
#pragma once

#include "renderer/technique.h"

namespace sunfit::renderer {

class SunfitShadows final : public ShadowTechnique {
public:
    SunfitShadows(gpu::Device& device, sunfit_context& context);

    void record(gpu::vulkan::VulkanCommands& commands, const FrameInputs& frame) override;
    /// The same, with another description of the frame, or another image of its depth, than the renderer's own.
    void record(gpu::vulkan::VulkanCommands& commands, const FrameInputs& frame, const sunfit_frame& declared,
                const gpu::Image& depth);
    /// The two halves of `record`.
    void drawMaps(gpu::vulkan::VulkanCommands& commands, const FrameInputs& frame, const sunfit_frame& declared,
                  const gpu::Image& depth);
    void resolve(gpu::vulkan::VulkanCommands& commands, const gpu::Image& mask);
    ShadowWork work() const override;
    VkDescriptorBufferInfo fitBuffer() const override { return resources().fit; }

    /// Valid from the first frame.
    sunfit_vk_resources resources() const;

private:
    gpu::Device& device_;
    Handle<sunfit_view> view_{nullptr, sunfit_view_destroy};
    std::unique_ptr<gpu::Buffer> counters_;
};

}  // namespace sunfit::renderer
