// Descriptor sets and upload memory that last for one frame and are then used again.
#pragma once

#include <list>

#include "src/gpu/vulkan/resources.h"

namespace sunfit::gpu::vulkan {

class Transients {
public:
    Transients(const ResourceServices& services, uint32_t alignmentBytes)
        : services_(services), alignmentBytes_(alignmentBytes) {}

    void beginFrame(uint64_t frame, uint64_t completedFrame);
    BufferRange memory(uint64_t bytes);
    VkDescriptorSet descriptorSet(VkDescriptorSetLayout layout);

private:
    template <typename Object>
    struct Block {
        Object object;
        uint64_t used = 0;
        uint64_t lastFrame = 0;
    };

    /// The last block if `amount` more fits in it, else the oldest if its frames have completed, else a new one.
    template <typename Object, typename Create>
    Block<Object>& blockFor(std::list<Block<Object>>& blocks, uint64_t amount, uint64_t capacity, Create create);

    const ResourceServices& services_;
    uint32_t alignmentBytes_;
    uint64_t frame_ = 0;
    uint64_t completedFrame_ = 0;
    std::list<Block<std::unique_ptr<Buffer>>> uploads_;
    std::list<std::unique_ptr<Buffer>> largeUploads_;
    std::list<Block<Owned<VkDescriptorPool>>> pools_;
};

}  // namespace sunfit::gpu::vulkan
