// Vulkan boilerplate, with nothing of sunfit's in it: a device without a window, and its frames.
#pragma once

#include <array>
#include <string>

#include "vulkan_objects.h"

namespace example {

/// Takes a GPU where there is one, among the devices whose names hold `namePart`.
class Instance {
public:
    Instance(const std::string& namePart, uint32_t apiVersion);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance() { vkDestroyInstance(handle, nullptr); }

    VkInstance handle = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
};

struct Features {
    bool depthClamp = false;
    bool layerOutput = false;
    bool dynamicRendering = false;  ///< Needs Vulkan 1.3.
};

struct Frame {
    VkCommandBuffer commands = VK_NULL_HANDLE;
    uint64_t number = 0;
    uint64_t completedNumber = 0;  ///< The GPU has finished every frame up to this one.
};

class Device {
public:
    static constexpr uint64_t kFramesInFlight = 3;

    Device(const Instance& owner, const Features& wanted);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    VkDevice handle() const { return handle_; }
    Objects& objects() { return *objects_; }

    /// Records a frame and submits it, once there are fewer than kFramesInFlight others.
    void submit(const std::function<void(const Frame&)>& record);
    /// `image` has four bytes a pixel, and is in VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL. Waits for all frames.
    void writePpm(const Image& image, const std::string& path);

    const Instance& instance;
    const Features enabled;

private:
    struct Slot {
        VkCommandBuffer commands = VK_NULL_HANDLE;
        VkFence done = VK_NULL_HANDLE;
    };

    VkDevice handle_ = VK_NULL_HANDLE;
    std::optional<Objects> objects_;
    VkQueue queue_ = VK_NULL_HANDLE;
    std::array<Slot, kFramesInFlight> slots_;
    uint64_t frameNumber_ = 0;
};

/// Prints the message and ends the program.
[[noreturn]] void fatal(const char* message);

}  // namespace example
