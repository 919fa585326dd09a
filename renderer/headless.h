// A Vulkan device that needs no window, and runs one frame at a time.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "renderer/backend.h"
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

BorrowedRange borrow(gpu::Device& device, const VkDescriptorBufferInfo& info);

/// Failures throw gpu::Error.
class Headless final : public Backend {
public:
    using Recorder = std::function<void(gpu::vulkan::VulkanCommands&)>;

    explicit Headless(HeadlessOptions options = {});
    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;

    const std::string& name() const { return name_; }
    /// Lacks only `on_error`; `user` points to this object, for the timestamps.
    const sunfit_vk_context_desc& contextDesc() const { return desc_; }
    gpu::vulkan::VulkanDevice& device() override { return *gpu_; }
    VkQueue queue() const { return queue_; }
    uint32_t queueFamily() const { return queueFamily_; }
    bool hasDepthFormat(gpu::Format format) const override;
    bool hasExactDepth() const override;

    /// All before it have completed.
    uint64_t frame() const override { return frame_; }

    /// Records a frame, submits it and waits. It sees all earlier writes, and the CPU then sees its own. Returns a
    /// timestamp for each stage that sunfit or `record` ended.
    std::vector<Timestamp> run(const Recorder& record);
    std::vector<Timestamp> runFrame(const std::function<void(gpu::Commands&)>& record) override { return run(record); }

    /// Each runs a frame of its own. An image comes as the packed texels of its first level, layer after layer.
    template <typename Element = uint8_t, typename Source>
    std::vector<Element> read(const Source& source) {
        const Readback readback = copyOut(source);
        std::vector<Element> elements(readback.bytes / sizeof(Element));
        std::memcpy(elements.data(), readback.buffer->mapped(), elements.size() * sizeof(Element));
        return elements;
    }
    std::vector<uint8_t> readTexels(const gpu::Image& image) override { return read(image); }

    // In vulkan_calls.cpp.
    sunfit_status createContext(sunfit_error_callback onError, bool layerOutput, sunfit_context*& context) override;
    sunfit_status updateCasters(gpu::Commands& commands, sunfit_casters& casters) override;
    sunfit_status posedVertices(sunfit_casters& casters, sunfit_instance instance, PosedVertices& vertices) override;
    sunfit_status fitView(gpu::Commands& commands, sunfit_view& view, const sunfit_frame& frame,
                          const gpu::Image* depth, const gpu::Image* normals) override;
    sunfit_status drawView(gpu::Commands& commands, sunfit_view& view) override;
    sunfit_status resolveView(gpu::Commands& commands, sunfit_view& view, const gpu::Image& mask) override;
    sunfit_status viewResources(const sunfit_view& view, BorrowedMaps& maps) override;
    sunfit_status drawLights(gpu::Commands& commands, sunfit_lights& lights, const sunfit_lights_frame& frame) override;
    sunfit_status lightsResources(const sunfit_lights& lights, BorrowedAtlas& atlas) override;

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
