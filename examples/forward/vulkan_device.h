// Vulkan boilerplate, with nothing of sunfit's in it: a device without a window, and a picture to draw into.
#pragma once

#include <optional>
#include <string>

#include "vulkan_objects.h"

namespace forward {

/// Takes a GPU where there is one, among the devices whose names hold `namePart`.
class Instance {
public:
    explicit Instance(const std::string& namePart);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance() { vkDestroyInstance(handle, nullptr); }

    VkInstance handle = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
};

/// In memory that the CPU can read and write.
struct Buffer {
    VkBuffer handle = VK_NULL_HANDLE;
    void* mapped = nullptr;
};

class Device {
public:
    Device(VkPhysicalDevice physicalDevice, bool depthClamp, bool layerOutput, bool indirectCount);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    VkDevice handle() const { return handle_; }
    Objects& objects() { return *objects_; }
    Buffer makeBuffer(VkDeviceSize bytes, VkBufferUsageFlags usage);
    VkDeviceMemory makeMemory(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags flags);

    /// Records, submits and waits.
    void run(const std::function<void(VkCommandBuffer)>& record);

private:
    VkPhysicalDeviceMemoryProperties memory_{};
    VkDevice handle_ = VK_NULL_HANDLE;
    std::optional<Objects> objects_;
    VkQueue queue_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
};

struct Pass {
    VkRenderPass handle = VK_NULL_HANDLE;
    VkFramebuffer framebuffer = VK_NULL_HANDLE;
    VkExtent2D size{};
    VkClearValue clear{};

    /// Also sets the viewport and scissor.
    void begin(VkCommandBuffer commands) const;
};

/// Reversed depth and sRGB colour, with a pass that fills each.
class Picture {
public:
    static constexpr VkImageLayout kDepthLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;

    Picture(Device& device, VkExtent2D size, VkClearColorValue background);

    VkImageView depthView() const { return depth_.view; }
    /// Leaves the depth in kDepthLayout.
    const Pass& depthPass() const { return depthPass_; }
    const Pass& colorPass() const { return colorPass_; }

    /// Call after a colour pass has run.
    void writePpm(const std::string& path);

private:
    struct Image {
        VkImage handle = VK_NULL_HANDLE;
        VkImageView view = VK_NULL_HANDLE;
    };

    Image makeImage(VkFormat format, VkImageAspectFlags aspect, VkImageUsageFlags usage);
    Pass makePass(const std::vector<VkAttachmentDescription>& attachments, const std::vector<VkImageView>& views,
                  const VkSubpassDescription& subpass, VkClearValue clear);

    Device& device_;
    VkExtent2D size_;
    Image depth_;
    Image color_;
    Pass depthPass_;
    Pass colorPass_;
};

}  // namespace forward
