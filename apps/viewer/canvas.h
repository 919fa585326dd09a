// The image that the window shows: the pictures, what is drawn over them, and Dear ImGui.
#pragma once

#include <imgui.h>

#include "apps/viewer/viewport.h"

namespace sunfit::viewer {

/// One a process, within the life of Dear ImGui's context.
class Canvas {
public:
    explicit Canvas(renderer::Headless& headless);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    /// `viewport` has a sample of the state's shot, and `interface` may be null. The image is RGBA, of sRGB codes.
    const gpu::Image& draw(const State& state, Viewport& viewport, ImDrawData* interface);

private:
    renderer::Headless& headless_;
    gpu::vulkan::Owned<VkDescriptorPool> fontPool_;
    std::unique_ptr<gpu::Image> image_;
};

}  // namespace sunfit::viewer
