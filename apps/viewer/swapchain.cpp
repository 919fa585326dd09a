#include "apps/viewer/swapchain.h"

#include <algorithm>

#include "scene/input.h"

namespace sunfit::viewer {
namespace {

using gpu::vulkan::check;

void transition(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                       .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .image = image,
                                       .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    constexpr VkPipelineStageFlags kAll = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    vkCmdPipelineBarrier(commands, kAll, kAll, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

VkOffset3D farCorner(uint32_t width, uint32_t height) {
    return {static_cast<int32_t>(width), static_cast<int32_t>(height), 1};
}

}  // namespace

Swapchain::Swapchain(renderer::Headless& headless, const Window& window)
    : headless_(headless),
      vulkan_(headless.contextDesc()),
      acquired_(vulkan_.device, vkCreateFence, vkDestroyFence, VkFenceCreateInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO},
                "vkCreateFence") {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    check(glfwCreateWindowSurface(vulkan_.instance, window.handle(), nullptr, &surface), "glfwCreateWindowSurface");
    surface_ = {surface,
                [instance = vulkan_.instance](VkSurfaceKHR old) { vkDestroySurfaceKHR(instance, old, nullptr); }};
    VkBool32 supported = VK_FALSE;
    vkGetPhysicalDeviceSurfaceSupportKHR(vulkan_.physical_device, headless.queueFamily(), surface, &supported);
    if (supported == VK_FALSE) scene::fail("{} cannot draw in this window; see --device", headless.name());
}

VkSurfaceFormatKHR Swapchain::chooseFormat() const {
    uint32_t count = 0;
    vkGetPhysicalDeviceSurfaceFormatsKHR(vulkan_.physical_device, surface_.get(), &count, nullptr);
    std::vector<VkSurfaceFormatKHR> offered(count);
    vkGetPhysicalDeviceSurfaceFormatsKHR(vulkan_.physical_device, surface_.get(), &count, offered.data());
    // A copy into an sRGB format would encode the picture a second time.
    for (const VkFormat wanted :
         {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_A2R10G10B10_UNORM_PACK32}) {
        for (const VkSurfaceFormatKHR& format : offered) {
            if (format.format == wanted && format.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return format;
        }
    }
    scene::fail("the display offers no 8-bit or 10-bit UNORM format");
}

bool Swapchain::recreate(VkExtent2D wanted) {
    VkSurfaceCapabilitiesKHR can;
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(vulkan_.physical_device, surface_.get(), &can),
          "vkGetPhysicalDeviceSurfaceCapabilitiesKHR");
    if ((can.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT) == 0) scene::fail("the display takes no copies");
    if (can.maxImageExtent.width == 0 || can.maxImageExtent.height == 0) return false;
    extent_ = {std::clamp(wanted.width, can.minImageExtent.width, can.maxImageExtent.width),
               std::clamp(wanted.height, can.minImageExtent.height, can.maxImageExtent.height)};
    const VkSurfaceFormatKHR format = chooseFormat();
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface_.get(),
        .minImageCount = std::max(can.minImageCount, can.maxImageCount == 1 ? 1U : 2U),
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = extent_,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = can.currentTransform,
        // The lowest bit is "opaque" wherever that is offered, and the picture is opaque in any case.
        .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(1U << std::countr_zero(can.supportedCompositeAlpha)),
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = swapchain_.get()};
    swapchain_ = {vulkan_.device, vkCreateSwapchainKHR, vkDestroySwapchainKHR, info, "vkCreateSwapchainKHR"};

    uint32_t count = 0;
    check(vkGetSwapchainImagesKHR(vulkan_.device, swapchain_.get(), &count, nullptr), "vkGetSwapchainImagesKHR");
    images_.resize(count);
    check(vkGetSwapchainImagesKHR(vulkan_.device, swapchain_.get(), &count, images_.data()), "vkGetSwapchainImagesKHR");
    return true;
}

void Swapchain::recordCopy(VkCommandBuffer commands, const gpu::Image& from, VkImage to) const {
    constexpr VkImageLayout kRead = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    constexpr VkImageLayout kWritten = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    constexpr VkImageSubresourceLayers kColor{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const gpu::vulkan::VulkanImage& source = gpu::vulkan::native(from);
    const VkImageBlit whole{.srcSubresource = kColor,
                            .srcOffsets = {{}, farCorner(from.desc().width, from.desc().height)},
                            .dstSubresource = kColor,
                            .dstOffsets = {{}, farCorner(extent_.width, extent_.height)}};
    transition(commands, source.handle(), source.restingLayout(), kRead);
    transition(commands, to, VK_IMAGE_LAYOUT_UNDEFINED, kWritten);
    vkCmdBlitImage(commands, source.handle(), kRead, to, kWritten, 1, &whole, VK_FILTER_NEAREST);
    transition(commands, source.handle(), kRead, source.restingLayout());
    transition(commands, to, kWritten, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

bool Swapchain::present(const gpu::Image& image) {
    const VkExtent2D wanted{image.desc().width, image.desc().height};
    if ((outOfDate_ || wanted.width != extent_.width || wanted.height != extent_.height) && !recreate(wanted))
        return false;

    // The CPU waits for the image and then for the copy, as it does for every frame, so no semaphore is needed.
    uint32_t index = 0;
    VkFence acquired = acquired_.get();
    VkSwapchainKHR swapchain = swapchain_.get();
    VkResult result = vkAcquireNextImageKHR(vulkan_.device, swapchain, UINT64_MAX, VK_NULL_HANDLE, acquired, &index);
    if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) {
        check(vkWaitForFences(vulkan_.device, 1, &acquired, VK_TRUE, UINT64_MAX), "vkWaitForFences");
        check(vkResetFences(vulkan_.device, 1, &acquired), "vkResetFences");
        headless_.run(
            [&](gpu::vulkan::VulkanCommands& commands) { recordCopy(commands.handle(), image, images_[index]); });
        const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                    .swapchainCount = 1,
                                    .pSwapchains = &swapchain,
                                    .pImageIndices = &index};
        result = vkQueuePresentKHR(headless_.queue(), &info);
        // After this the swapchain can be replaced or destroyed at any time.
        check(vkQueueWaitIdle(headless_.queue()), "vkQueueWaitIdle");
    }
    outOfDate_ = result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR;
    if (!outOfDate_) check(result, "presenting");
    return result != VK_ERROR_OUT_OF_DATE_KHR;
}

}  // namespace sunfit::viewer
