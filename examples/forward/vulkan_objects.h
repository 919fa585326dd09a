// Vulkan boilerplate, with nothing of sunfit's in it: objects that are made from a device.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <span>
#include <vector>

namespace forward {

/// Throws std::runtime_error on a failure.
void check(VkResult result);

/// One descriptor set, and a layout with that set and push constants, all for vertex and fragment shaders.
struct Bindings {
    static constexpr VkShaderStageFlags kStages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

    VkDevice device = VK_NULL_HANDLE;
    std::vector<VkDescriptorType> types;
    VkDescriptorSet set = VK_NULL_HANDLE;
    VkPipelineLayout layout = VK_NULL_HANDLE;

    void write(uint32_t binding, const VkDescriptorBufferInfo& buffer) const { write(binding, &buffer, nullptr); }
    void write(uint32_t binding, const VkDescriptorImageInfo& image) const { write(binding, nullptr, &image); }
    void write(uint32_t binding, const VkDescriptorBufferInfo* buffer, const VkDescriptorImageInfo* image) const;
    void bind(VkCommandBuffer commands) const;
};

/// Draws both faces of triangle lists, from three floats a vertex, with a dynamic viewport and scissor.
struct PipelineDesc {
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkRenderPass renderPass = VK_NULL_HANDLE;
    std::span<const uint32_t> vertexCode;
    std::span<const uint32_t> fragmentCode;  ///< May be empty.
    VkCompareOp depthCompare = VK_COMPARE_OP_GREATER;
    bool depthClamp = false;
    bool writesColor = false;  ///< Otherwise it writes depth.
    const void* next = nullptr;
};

/// Destroys all that it has made, newest first.
class Objects {
public:
    explicit Objects(VkDevice device) : device_(device) {}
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

private:
    VkPipelineShaderStageCreateInfo makeStage(VkShaderStageFlagBits stage, std::span<const uint32_t> code);

    VkDevice device_;
    std::vector<std::function<void()>> destroyers_;
};

}  // namespace forward
