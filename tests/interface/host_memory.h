// A context whose GPU memory comes from the host, which counts it and can refuse it.
#pragma once

#include <map>

#include "examples/common/vulkan_objects.h"
#include "tests/interface/host.h"

namespace sunfit::test {

/// Puts each allocation at an offset in memory of its own, and keeps account of them.
class HostAllocator {
public:
    explicit HostAllocator(const sunfit_vk_context_desc& desc) : device_(desc.device) {
        vkGetPhysicalDeviceMemoryProperties(desc.physical_device, &types_);
    }

    sunfit_vk_allocator callbacks() {
        return {[](void* self, const VkMemoryRequirements* requirements, VkMemoryPropertyFlags required,
                   VkMemoryPropertyFlags, sunfit_vk_allocation* allocation) {
                    return static_cast<HostAllocator*>(self)->allocate(*requirements, required, *allocation);
                },
                [](void* self, const sunfit_vk_allocation* allocation) {
                    static_cast<HostAllocator*>(self)->release(*allocation);
                },
                this};
    }

    uint64_t liveBytes = 0;
    uint64_t releases = 0;
    /// So many more succeed, and then one fails.
    int64_t allocationsBeforeFailure = -1;

private:
    VkResult allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags required,
                      sunfit_vk_allocation& allocation) {
        if (allocationsBeforeFailure-- == 0) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
        allocation = {.offset = requirements.alignment, .user = this};
        VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                  .allocationSize = allocation.offset + requirements.size};
        while ((requirements.memoryTypeBits >> info.memoryTypeIndex & 1U) == 0 ||
               (required & ~types_.memoryTypes[info.memoryTypeIndex].propertyFlags) != 0) {
            ++info.memoryTypeIndex;
        }
        example::check(vkAllocateMemory(device_, &info, nullptr, &allocation.memory));
        if ((required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0) {
            example::check(
                vkMapMemory(device_, allocation.memory, allocation.offset, VK_WHOLE_SIZE, 0, &allocation.mapped));
        }
        liveBytes += bytesOf_[allocation.memory] = requirements.size;
        return VK_SUCCESS;
    }

    void release(const sunfit_vk_allocation& allocation) {
        EXPECT_EQ(allocation.user, this);
        const auto entry = bytesOf_.extract(allocation.memory);
        ASSERT_FALSE(entry.empty()) << "released twice, or never allocated";
        liveBytes -= entry.mapped();
        ++releases;
        vkFreeMemory(device_, allocation.memory, nullptr);
    }

    VkDevice device_;
    VkPhysicalDeviceMemoryProperties types_{};
    std::map<VkDeviceMemory, uint64_t> bytesOf_;
};

class HostMemory : public testing::Test {
protected:
    HostMemory() {
        sunfit_vk_context_desc desc = headless.contextDesc();
        desc.allocator = allocator.callbacks();
        context.emplace(headless, desc);
    }

    void TearDown() override {
        context.reset();
        EXPECT_EQ(allocator.liveBytes, 0U);
    }

    void runIdleFrame() {
        context->run([](Commands&) {});
    }

    renderer::Headless& headless = sharedContext().headless;
    HostAllocator allocator{headless.contextDesc()};
    std::optional<Context> context;
};

}  // namespace sunfit::test
