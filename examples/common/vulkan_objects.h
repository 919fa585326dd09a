// Vulkan boilerplate, with nothing of sunfit's in it: objects that are made from a device.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace example {

/// Throws std::runtime_error on a failure.
void check(VkResult result);

/// One descriptor set, and a layout with that set and push constants, all for every kind of shader.
struct Bindings {
    static constexpr VkShaderStageFlags kStages =
        VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;

    VkDevice device = VK_NULL_HANDLE;
    std::vector<VkDescriptorType> types;
    VkDescriptorSet set = VK_NULL_HANDLE;
    VkPipelineLayout layout = VK_NULL_HANDLE;

    void write(uint32_t binding, const VkDescriptorBufferInfo& buffer) const { write(binding, &buffer, nullptr); }
    void write(uint32_t binding, const VkDescriptorImageInfo& image) const { write(binding, nullptr, &image); }
    void write(uint32_t binding, const VkDescriptorBufferInfo* buffer, const VkDescriptorImageInfo* image) const;
    void bind(VkCommandBuffer commands, VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_GRAPHICS) const;
};

/// In memory that the CPU can read and write.
struct Buffer {
    VkBuffer handle = VK_NULL_HANDLE;
    void* mapped = nullptr;
};

struct Image {
    VkImage handle = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkImageAspectFlags aspect = 0;
    VkExtent2D size{};
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;

    /// Waits for all earlier work, and holds up all later work.
    void changeLayout(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) const;
};

struct Attachment {
    Image image;
    VkImageLayout layoutAfter = VK_IMAGE_LAYOUT_UNDEFINED;
    bool cleared = true;  ///< Otherwise it comes in `layoutAfter`, and its contents are kept.
};

struct Pass {
    VkRenderPass handle = VK_NULL_HANDLE;
    VkFramebuffer framebuffer = VK_NULL_HANDLE;
    VkExtent2D size{};
    std::vector<VkClearValue> clears;

    /// Also sets the viewport and scissor.
    void begin(VkCommandBuffer commands) const;
};

inline constexpr VkMemoryPropertyFlags kMappable =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

/// The first type among `typeBits` that has all of `flags`.
std::optional<uint32_t> findMemoryType(VkPhysicalDevice physicalDevice, uint32_t typeBits, VkMemoryPropertyFlags flags);
void setViewport(VkCommandBuffer commands, VkExtent2D size);

/// Draws both faces of triangle lists, from three floats a vertex, with a dynamic viewport and scissor.
struct PipelineDesc {
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkRenderPass renderPass = VK_NULL_HANDLE;
    std::span<const uint32_t> vertexCode;
    std::span<const uint32_t> fragmentCode;  ///< May be empty.
    VkCompareOp depthCompare = VK_COMPARE_OP_GREATER;
    bool depthClamp = false;
    bool writesDepth = true;
    uint32_t colorCount = 0;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    const void* next = nullptr;
};

/// Destroys all that it has made, newest first.
class Objects {
public:
    /// Only buffers and images need `physicalDevice`.
    explicit Objects(VkDevice device, VkPhysicalDevice physicalDevice = VK_NULL_HANDLE)
        : device_(device), physicalDevice_(physicalDevice) {}
    Objects(const Objects&) = delete;
    Objects& operator=(const Objects&) = delete;
    ~Objects();

    template <typename Create, typename Handle, typename Info>
    Handle make(Create create, void(VKAPI_PTR* destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                const Info& info) {
        Handle handle = VK_NULL_HANDLE;
        check(create(device_, &info, nullptr, &handle));
        destroyers_.emplace_back([device = device_, destroy, handle] { destroy(device, handle, nullptr); });
        return handle;
    }

    /// A binding's number is its place in `types`.
    Bindings makeBindings(const std::vector<VkDescriptorType>& types, uint32_t pushConstantBytes);
    VkPipeline makePipeline(const PipelineDesc& desc);
    VkPipeline makeComputePipeline(VkPipelineLayout layout, std::span<const uint32_t> code);

    Buffer makeBuffer(VkDeviceSize bytes, VkBufferUsageFlags usage);
    Image makeImage(VkExtent2D size, VkFormat format, VkImageUsageFlags usage,
                    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT);
    Pass makePass(const std::vector<Attachment>& attachments, const VkSubpassDescription& subpass, VkClearValue clear);
    /// Clears reversed depth, and leaves it in VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL.
    Pass makeDepthPass(const Image& depth);
    /// From a pool of its own.
    VkCommandBuffer makeCommandBuffer(uint32_t queueFamily);

private:
    VkDeviceMemory makeMemory(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags flags);
    VkPipelineShaderStageCreateInfo makeStage(VkShaderStageFlagBits stage, std::span<const uint32_t> code);

    VkDevice device_;
    VkPhysicalDevice physicalDevice_;
    std::vector<std::function<void()>> destroyers_;
};

}  // namespace example
