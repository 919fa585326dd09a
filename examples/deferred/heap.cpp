#include "heap.h"

#include <algorithm>

namespace example {

Heap::Heap(Device& device) : device_(device) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device.instance.physicalDevice, &properties);
    granularityBytes_ = properties.limits.bufferImageGranularity;
}

Allocation Heap::allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags required,
                          VkMemoryPropertyFlags preferred) noexcept {
    for (const VkMemoryPropertyFlags flags : {required | preferred, required}) {
        const auto type = findMemoryType(device_.instance.physicalDevice, requirements.memoryTypeBits, flags);
        try {
            if (type) return place(requirements, *type, (required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0);
        } catch (const std::exception&) {
            // The preferred memory may be full while the required is not.
            continue;
        }
    }
    return {};
}

Allocation Heap::place(const VkMemoryRequirements& requirements, uint32_t type, bool mapped) {
    // Buffers and images share blocks, so each starts on a page of its own.
    const VkDeviceSize step = std::max(requirements.alignment, granularityBytes_);
    for (auto& [memory, block] : blocks_) {
        if (block.type != type || mapped != (block.mapped != nullptr)) continue;
        VkDeviceSize offset = 0;
        for (const auto& [start, end] : block.endByStart) {
            if (offset + requirements.size <= start) break;
            offset = (end + step - 1) / step * step;
        }
        if (offset + requirements.size > block.bytes) continue;
        block.endByStart[offset] = offset + requirements.size;
        return {memory, offset, mapped ? block.mapped + offset : nullptr};
    }

    const VkDeviceSize bytes = std::max(requirements.size, VkDeviceSize{16} << 20);
    VkDeviceMemory memory =
        device_.objects().make(vkAllocateMemory, vkFreeMemory,
                               VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, bytes, type});
    void* start = nullptr;
    if (mapped) check(vkMapMemory(device_.handle(), memory, 0, bytes, 0, &start));
    blocks_[memory] = {type, bytes, static_cast<std::byte*>(start), {{0, requirements.size}}};
    return {memory, 0, start};
}

void Heap::release(VkDeviceMemory memory, VkDeviceSize offset) { blocks_.at(memory).endByStart.erase(offset); }

}  // namespace example
