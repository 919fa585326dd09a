// A Vulkan device that needs no window, and runs one frame at a time.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "src/gpu/vulkan/commands.h"

namespace sunfit::renderer {

struct HeadlessOptions {
    /// Part of the device's name, in any case. Empty: a GPU where there is one, else a CPU driver.
    std::string deviceName;
    /// Features to leave off although the device has them.
    sunfit_vk_features withheld{};
    bool dynamicRendering = false;
    sunfit_vk_limits limits{};
    /// For a caller with a window: what its surface needs, and which queue families can present to it.
    std::vector<const char*> surfaceExtensions;
    std::function<bool(VkInstance, VkPhysicalDevice, uint32_t queueFamily)> canPresent;
    /// Set, the validation layers run with synchronisation checks, and this gets each of their warnings and errors,
    /// on any thread, until the device is gone.
    std::function<void(const std::string&)> onValidationMessage;
};

/// When the GPU finished all that was recorded before an `endStage`, counted from the frame's start.
struct Timestamp {
    std::string stage;
    double milliseconds = 0;
};

/// Failures throw gpu::Error. Buffers, images and sunfit contexts must be destroyed before it.
class Headless {
public:
    using Recorder = std::function<void(gpu::vulkan::VulkanCommands&)>;

    explicit Headless(HeadlessOptions options = {});
    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;

    const std::string& name() const { return name_; }
    /// Lacks only `on_error`; `user` points to this object, for the timestamps.
    const sunfit_vk_context_desc& contextDesc() const { return desc_; }
    gpu::vulkan::VulkanDevice& device() { return *gpu_; }
    VkQueue queue() const { return queue_; }
    uint32_t queueFamily() const { return queueFamily_; }
    /// Some devices have no 24-bit depth.
    bool hasDepthFormat(gpu::Format format) const;

    /// The number of the frame that is being recorded, or else was last, from 1. All before it have completed.
    uint64_t frame() const { return frame_; }

    /// Records a frame, submits it and waits. It sees all earlier writes, and the CPU then sees its own. Returns a
    /// timestamp for each stage that sunfit or `record` ended.
    std::vector<Timestamp> run(const Recorder& record);

    /// Each runs a frame of its own. An image comes as the packed texels of its first level, layer after layer.
    template <typename Element = uint8_t, typename Source>
    std::vector<Element> read(const Source& source) {
        const Readback readback = copyOut(source);
        std::vector<Element> elements(readback.bytes / sizeof(Element));
        std::memcpy(elements.data(), readback.buffer->mapped(), elements.size() * sizeof(Element));
        return elements;
    }

private:
    template <typename Handle>
    using Root = std::unique_ptr<std::remove_pointer_t<Handle>, std::function<void(Handle)>>;

    struct Readback {
        std::unique_ptr<gpu::Buffer> buffer;
        uint64_t bytes = 0;
    };

    void createInstance();
    void createDevice(uint32_t queueFamily);
    void createFrameObjects(uint32_t queueFamily);
    void writeTimestamp(const char* stage);
    std::vector<Timestamp> readTimestamps() const;
    Readback copyOut(gpu::BufferRange range);
    Readback copyOut(const gpu::Image& image);

    HeadlessOptions options_;
    std::string name_;
    sunfit_vk_context_desc desc_{};
    Root<VkInstance> instance_;
    Root<VkDebugUtilsMessengerEXT> messenger_;
    Root<VkDevice> device_;
    VkQueue queue_ = VK_NULL_HANDLE;
    uint32_t queueFamily_ = 0;
    gpu::vulkan::Owned<VkCommandPool> commandPool_;
    VkCommandBuffer commandBuffer_ = VK_NULL_HANDLE;
    gpu::vulkan::Owned<VkQueryPool> queryPool_;
    double millisecondsPerTick_ = 0;
    uint64_t tickMask_ = 0;
    std::vector<std::string> stages_;
    uint64_t frame_ = 0;
    std::unique_ptr<gpu::vulkan::VulkanDevice> gpu_;
};

}  // namespace sunfit::renderer
