// Puts an image of the GPU's on the screen.
#pragma once

#include "apps/viewer/window.h"

namespace sunfit::viewer {

class Swapchain {
public:
    Swapchain(renderer::Headless& headless, const Window& window);

    /// Scales `image`, whose values are sRGB codes, to the window. False if the window changed meanwhile, so that it
    /// needs another.
    bool present(const gpu::Image& image);

private:
    VkSurfaceFormatKHR chooseFormat() const;
    bool recreate(VkExtent2D wanted);
    void recordCopy(VkCommandBuffer commands, const gpu::Image& from, VkImage to) const;

    renderer::Headless& headless_;
    const sunfit_vk_context_desc& vulkan_;
    std::unique_ptr<VkSurfaceKHR_T, std::function<void(VkSurfaceKHR)>> surface_;
    gpu::vulkan::Owned<VkFence> acquired_;
    gpu::vulkan::Owned<VkSwapchainKHR> swapchain_;
    std::vector<VkImage> images_;
    VkExtent2D extent_{};
    bool outOfDate_ = true;
};

}  // namespace sunfit::viewer
