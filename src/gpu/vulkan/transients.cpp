#include "src/gpu/vulkan/transients.h"

namespace sunfit::gpu::vulkan {
namespace {

constexpr uint64_t kUploadBlockBytes = uint64_t{1} << 20;
constexpr uint32_t kSetsPerPool = 64;

}  // namespace

void Transients::beginFrame(uint64_t frame, uint64_t completedFrame) {
    largeUploads_.clear();
    frame_ = frame;
    completedFrame_ = completedFrame;
    // A burst of uploads leaves many idle blocks; one spare is enough.
    while (uploads_.size() > 2 && std::next(uploads_.begin())->lastFrame + 8 < completedFrame) uploads_.pop_front();
}

template <typename Object, typename Create>
Transients::Block<Object>& Transients::blockFor(std::list<Block<Object>>& blocks, uint64_t amount, uint64_t capacity,
                                                Create create) {
    if (blocks.empty() || blocks.back().used + amount > capacity) {
        if (!blocks.empty() && blocks.front().lastFrame <= completedFrame_) {
            blocks.splice(blocks.end(), blocks, blocks.begin());
            blocks.back().used = 0;
        } else {
            blocks.push_back({create()});
        }
    }
    blocks.back().lastFrame = frame_;
    return blocks.back();
}

BufferRange Transients::memory(uint64_t bytes) {
    if (bytes > kUploadBlockBytes) {
        return *largeUploads_.emplace_back(
            std::make_unique<VulkanBuffer>(services_, bytes, Memory::Upload, "large upload"));
    }
    const uint64_t padded = roundUp(bytes, alignmentBytes_);
    auto& block = blockFor(uploads_, padded, kUploadBlockBytes, [&] {
        return std::make_unique<VulkanBuffer>(services_, kUploadBlockBytes, Memory::Upload, "uploads");
    });
    return {*block.object, std::exchange(block.used, block.used + padded), bytes};
}

VkDescriptorSet Transients::descriptorSet(VkDescriptorSetLayout layout) {
    const Functions& vk = services_.vk;
    auto& block = blockFor(pools_, 1, kSetsPerPool, [&] {
        constexpr uint32_t kMost = kSetsPerPool * kMaxBindings;
        constexpr std::array<VkDescriptorPoolSize, 5> kSizes = {{{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, kMost},
                                                                 {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, kMost},
                                                                 {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, kMost},
                                                                 {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, kMost},
                                                                 {VK_DESCRIPTOR_TYPE_SAMPLER, kMost}}};
        const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = kSetsPerPool,
                                              .poolSizeCount = kSizes.size(),
                                              .pPoolSizes = kSizes.data()};
        return SUNFIT_VK_CREATE(vk, DescriptorPool, info);
    });
    if (block.used++ == 0) check(vk.vkResetDescriptorPool(vk.device, block.object.get(), 0), "vkResetDescriptorPool");

    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = block.object.get(),
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(vk.vkAllocateDescriptorSets(vk.device, &info, &set), "vkAllocateDescriptorSets");
    return set;
}

}  // namespace sunfit::gpu::vulkan
