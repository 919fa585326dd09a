#include "src/gpu/vulkan/memory.h"

namespace sunfit::gpu::vulkan {
namespace {

// Small uploads are uniforms, which shaders read soonest from the card's own memory. That window is often only 256 MiB.
constexpr VkDeviceSize kLargestUploadOnDevice = VkDeviceSize{1} << 20;

}  // namespace

Allocator::Allocator(const Functions& vk, VkPhysicalDevice physicalDevice, const sunfit_vk_allocator& host)
    : vk_(vk), host_(host) {
    vk.vkGetPhysicalDeviceMemoryProperties(physicalDevice, &properties_);
}

sunfit_vk_allocation Allocator::allocate(const VkMemoryRequirements& requirements, Memory memory) const {
    const VkMemoryPropertyFlags required =
        memory == Memory::Device ? 0 : VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkMemoryPropertyFlags preferred = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    if (memory == Memory::Readback) preferred = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    if (memory == Memory::Upload && requirements.size > kLargestUploadOnDevice) preferred = 0;

    sunfit_vk_allocation allocation{};
    if (host_.allocate != nullptr) {
        check(host_.allocate(host_.user, &requirements, required, preferred, &allocation), "the host's allocator");
        if (required != 0 && allocation.mapped == nullptr) {
            release(allocation);
            throw Error(Error::Kind::Device, "the host's allocator did not map host-visible memory");
        }
    } else if (allocateOwn(requirements, required | preferred, allocation) != VK_SUCCESS) {
        check(allocateOwn(requirements, required, allocation), "vkAllocateMemory");
    }
    return allocation;
}

VkResult Allocator::allocateOwn(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags flags,
                                sunfit_vk_allocation& allocation) const {
    for (uint32_t type = 0; type < properties_.memoryTypeCount; ++type) {
        if ((requirements.memoryTypeBits >> type & 1U) == 0) continue;
        if ((properties_.memoryTypes[type].propertyFlags & flags) != flags) continue;
        if (requirements.size > properties_.memoryHeaps[properties_.memoryTypes[type].heapIndex].size) continue;
        const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                        .allocationSize = requirements.size,
                                        .memoryTypeIndex = type};
        VkResult result = vk_.vkAllocateMemory(vk_.device, &info, nullptr, &allocation.memory);
        if (result == VK_SUCCESS && (flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0) {
            result = vk_.vkMapMemory(vk_.device, allocation.memory, 0, VK_WHOLE_SIZE, 0, &allocation.mapped);
            if (result != VK_SUCCESS) release(allocation);
        }
        return result;
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

void Allocator::release(const sunfit_vk_allocation& allocation) const {
    if (host_.release != nullptr) {
        host_.release(host_.user, &allocation);
    } else {
        vk_.vkFreeMemory(vk_.device, allocation.memory, nullptr);
    }
}

}  // namespace sunfit::gpu::vulkan
