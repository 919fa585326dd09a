// Device memory, from the host's allocator or straight from the driver.
#pragma once

#include "src/gpu/gpu.h"
#include "src/gpu/vulkan/functions.h"

namespace sunfit::gpu::vulkan {

class Allocator {
public:
    Allocator(const Functions& vk, VkPhysicalDevice physicalDevice, const sunfit_vk_allocator& host);

    sunfit_vk_allocation allocate(const VkMemoryRequirements& requirements, Memory memory) const;
    void release(const sunfit_vk_allocation& allocation) const;

private:
    VkResult allocateOwn(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags flags,
                         sunfit_vk_allocation& allocation) const;

    const Functions& vk_;
    sunfit_vk_allocator host_;
    VkPhysicalDeviceMemoryProperties properties_{};
};

class Allocation {
public:
    Allocation(const Allocator& allocator, const VkMemoryRequirements& requirements, Memory memory)
        : allocator_(allocator), allocation_(allocator.allocate(requirements, memory)) {}
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    ~Allocation() { allocator_.release(allocation_); }

    const sunfit_vk_allocation& get() const { return allocation_; }

private:
    const Allocator& allocator_;
    sunfit_vk_allocation allocation_;
};

}  // namespace sunfit::gpu::vulkan
