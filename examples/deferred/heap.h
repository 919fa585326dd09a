// The renderer's own allocator, where an engine would have one such as VMA: first fit, within large blocks.
#pragma once

#include <map>

#include "../common/vulkan_device.h"

namespace example {

struct Allocation {
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    void* mapped = nullptr;
};

class Heap {
public:
    explicit Heap(Device& device);

    /// Without memory to give, returns an allocation whose `memory` is null.
    Allocation allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags required,
                        VkMemoryPropertyFlags preferred) noexcept;
    void release(VkDeviceMemory memory, VkDeviceSize offset);

private:
    struct Block {
        uint32_t type = 0;
        VkDeviceSize bytes = 0;
        std::byte* mapped = nullptr;
        std::map<VkDeviceSize, VkDeviceSize> endByStart;
    };

    Allocation place(const VkMemoryRequirements& requirements, uint32_t type, bool mapped);

    Device& device_;
    VkDeviceSize granularityBytes_ = 0;
    std::map<VkDeviceMemory, Block> blocks_;
};

}  // namespace example
