// Vulkan's entry points, taken from the host's vkGetInstanceProcAddr: the library links no loader.
#pragma once

#include <utility>

#include <sunfit/vulkan.h>

// clang-format off
#define SUNFIT_INSTANCE_FUNCTIONS(X) \
    X(vkGetDeviceProcAddr) X(vkGetPhysicalDeviceProperties) X(vkGetPhysicalDeviceProperties2) \
    X(vkGetPhysicalDeviceFeatures) X(vkGetPhysicalDeviceMemoryProperties) X(vkEnumerateDeviceExtensionProperties)

#define SUNFIT_DEVICE_FUNCTIONS(X) \
    X(vkAllocateMemory) X(vkFreeMemory) X(vkMapMemory) \
    X(vkCreateBuffer) X(vkDestroyBuffer) X(vkGetBufferMemoryRequirements) X(vkBindBufferMemory) \
    X(vkCreateImage) X(vkDestroyImage) X(vkGetImageMemoryRequirements) X(vkBindImageMemory) \
    X(vkCreateImageView) X(vkDestroyImageView) X(vkCreateSampler) X(vkDestroySampler) \
    X(vkCreateShaderModule) X(vkDestroyShaderModule) X(vkCreateDescriptorSetLayout) X(vkDestroyDescriptorSetLayout) \
    X(vkCreatePipelineLayout) X(vkDestroyPipelineLayout) X(vkCreateComputePipelines) X(vkCreateGraphicsPipelines) \
    X(vkDestroyPipeline) X(vkCreateRenderPass) X(vkDestroyRenderPass) X(vkCreateFramebuffer) X(vkDestroyFramebuffer) \
    X(vkCreateDescriptorPool) X(vkDestroyDescriptorPool) X(vkResetDescriptorPool) X(vkAllocateDescriptorSets) \
    X(vkUpdateDescriptorSets) X(vkCmdPipelineBarrier) X(vkCmdFillBuffer) X(vkCmdCopyBuffer) X(vkCmdClearColorImage) \
    X(vkCmdClearDepthStencilImage) X(vkCmdCopyBufferToImage) X(vkCmdCopyImageToBuffer) X(vkCmdBlitImage) \
    X(vkCmdBindPipeline) X(vkCmdBindDescriptorSets) X(vkCmdDispatch) X(vkCmdDispatchIndirect) X(vkCmdBeginRenderPass) \
    X(vkCmdEndRenderPass) X(vkCmdSetViewport) X(vkCmdSetScissor) X(vkCmdBindVertexBuffers) X(vkCmdBindIndexBuffer) \
    X(vkCmdDraw) X(vkCmdDrawIndexed) X(vkCmdDrawIndirect)

#define SUNFIT_DEBUG_FUNCTIONS(X) \
    X(vkSetDebugUtilsObjectNameEXT) X(vkCmdBeginDebugUtilsLabelEXT) X(vkCmdEndDebugUtilsLabelEXT)
// clang-format on

namespace sunfit::gpu::vulkan {

struct Functions {
    Functions(PFN_vkGetInstanceProcAddr getInstanceProcAddr, VkInstance instance);
    void loadDevice(VkDevice owner, const sunfit_vk_features& enabled);
    void loadDebugNames(PFN_vkGetInstanceProcAddr getInstanceProcAddr, VkInstance instance);

    VkDevice device = VK_NULL_HANDLE;
#define SUNFIT_DECLARE(name) PFN_##name name = nullptr;
    SUNFIT_INSTANCE_FUNCTIONS(SUNFIT_DECLARE)
    SUNFIT_DEVICE_FUNCTIONS(SUNFIT_DECLARE)
    SUNFIT_DEBUG_FUNCTIONS(SUNFIT_DECLARE)
#undef SUNFIT_DECLARE
    PFN_vkCmdDrawIndexedIndirectCount vkCmdDrawIndexedIndirectCount = nullptr;
    PFN_vkCmdBeginRendering vkCmdBeginRendering = nullptr;
    PFN_vkCmdEndRendering vkCmdEndRendering = nullptr;
};

/// Throws a gpu::Error that names the call, unless it succeeded.
void check(VkResult result, const char* call);

/// Owns one object of a device.
template <typename Handle>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(VkDevice device, Destroy destroy) : device_(device), destroy_(destroy) {}
    template <typename Create, typename Info>
    Owned(VkDevice device, Create create, Destroy destroy, const Info& info, const char* call)
        : Owned(device, destroy) {
        Handle created = VK_NULL_HANDLE;
        check(create(device, &info, nullptr, &created), call);
        handle_ = created;
    }
    Owned(Owned&& other) noexcept { swap(other); }
    Owned& operator=(Owned&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE) destroy_(device_, handle_, nullptr);
    }

    Handle get() const { return handle_; }
    Handle* out() { return &handle_; }

private:
    void swap(Owned& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(destroy_, other.destroy_);
        std::swap(handle_, other.handle_);
    }

    VkDevice device_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
    Handle handle_ = VK_NULL_HANDLE;
};

#define SUNFIT_VK_CREATE(vk, Type, info) \
    Owned<Vk##Type>((vk).device, (vk).vkCreate##Type, (vk).vkDestroy##Type, info, "vkCreate" #Type)

}  // namespace sunfit::gpu::vulkan
