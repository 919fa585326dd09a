// The scene's spot and point lights: their shadows by sunfit, and the clusters through which pixels find them.
#pragma once

#include "renderer/technique.h"

namespace sunfit::renderer {

class Lights {
public:
    Lights(gpu::Device& device, sunfit_context& context);

    /// For a scene that has such lights. Each of its stages' names starts with `kStagePrefix`.
    void record(gpu::vulkan::VulkanCommands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock);
    static constexpr const char* kStagePrefix = "lights_";

    /// What shaders/lights.glsl declares, for the frame that is being recorded.
    std::array<gpu::Binding, 6> bindings() const;

private:
    void drawShadows(gpu::vulkan::VulkanCommands& commands, const FrameInputs& frame,
                     const std::vector<sunfit_light>& lights);

    gpu::Device& device_;
    Handle<sunfit_lights> shadows_{nullptr, sunfit_lights_destroy};
    std::unique_ptr<gpu::Buffer> clusters_;
    gpu::BufferRange blocks_;
    // sunfit's own, borrowed.
    std::optional<BorrowedRange> table_;
    std::unique_ptr<gpu::Image> atlas_;
    std::unique_ptr<gpu::Image> words_;
};

}  // namespace sunfit::renderer
