// Buffers and images, and their wait for the frames that use them.
#pragma once

#include <map>

#include "src/gpu/vulkan/memory.h"

namespace sunfit::gpu::vulkan {

VkFormat vulkanFormat(Format format);

/// Vulkan objects that outlive their owner until a frame completes.
struct Retirable {
    virtual ~Retirable() = default;
    uint64_t lastFrame = 0;
    std::unique_ptr<Retirable> next;
};

/// A linked queue, so that retiring from a destructor cannot fail.
class Graveyard {
public:
    Graveyard() = default;
    Graveyard(const Graveyard&) = delete;
    Graveyard& operator=(const Graveyard&) = delete;
    ~Graveyard() { beginFrame(frame_, UINT64_MAX); }

    void retire(std::unique_ptr<Retirable> objects) noexcept;
    void beginFrame(uint64_t frame, uint64_t completedFrame) noexcept;

private:
    uint64_t frame_ = 0;
    std::unique_ptr<Retirable> oldest_;
    Retirable* newest_ = nullptr;
};

struct ResourceServices {
    const Functions& vk;
    const Allocator& allocator;
    Graveyard& graveyard;
};

class VulkanBuffer final : public Buffer {
public:
    VulkanBuffer(const ResourceServices& services, uint64_t bytes, Memory memory, const char* name);
    explicit VulkanBuffer(VkBuffer borrowed) : handle_(borrowed) {}
    ~VulkanBuffer() override;

    uint64_t bytes() const override { return bytes_; }
    std::byte* mapped() const override { return mapped_; }
    VkBuffer handle() const { return handle_; }

private:
    struct Objects : Retirable {
        std::optional<Allocation> allocation;
        Owned<VkBuffer> buffer;
    };

    Graveyard* graveyard_ = nullptr;
    std::unique_ptr<Objects> objects_;
    VkBuffer handle_ = VK_NULL_HANDLE;
    uint64_t bytes_ = 0;
    std::byte* mapped_ = nullptr;
};

/// Between operations an image rests in one layout, in which shaders can use it.
class VulkanImage final : public Image {
public:
    VulkanImage(const ResourceServices& services, const ImageDesc& desc, const char* name);
    /// The host's view, for shaders only.
    VulkanImage(VkImageView borrowed, VkImageLayout layout) : view_(borrowed), restingLayout_(layout), rests_(true) {}
    ~VulkanImage() override;

    const ImageDesc& desc() const override { return desc_; }
    VkImage handle() const { return objects_->image.get(); }
    VkImageView view() const { return view_; }
    VkImageView layerView(uint32_t firstLayer, uint32_t layerCount) const;
    VkImageLayout restingLayout() const { return restingLayout_; }
    VkImageSubresourceRange everything() const;

    /// True until a frame that is submitted has asked: the image has yet to be brought into its resting layout.
    bool takeFirstUse(const Fate& frame) const {
        if (rests_ && !isDiscarded(firstUse_)) return false;
        firstUse_ = frame;
        return rests_ = true;
    }

private:
    struct Objects : Retirable {
        std::optional<Allocation> allocation;
        Owned<VkImage> image;
        Owned<VkImageView> view;
        std::map<std::pair<uint32_t, uint32_t>, Owned<VkImageView>> layerViews;
    };

    Owned<VkImageView> createView(const VkImageSubresourceRange& range) const;

    const ResourceServices* services_ = nullptr;
    ImageDesc desc_;
    std::unique_ptr<Objects> objects_;
    VkImageView view_ = VK_NULL_HANDLE;
    VkImageLayout restingLayout_;
    mutable bool rests_ = false;
    mutable Fate firstUse_;
};

inline const VulkanImage& native(const Image& image) { return static_cast<const VulkanImage&>(image); }
inline VkBuffer native(const Buffer& buffer) { return static_cast<const VulkanBuffer&>(buffer).handle(); }

inline VkDescriptorBufferInfo descriptor(BufferRange range) {
    return {native(*range.buffer), range.offset, range.bytes};
}
inline VkDescriptorImageInfo descriptor(const Image& image) {
    return {.imageView = native(image).view(), .imageLayout = native(image).restingLayout()};
}

}  // namespace sunfit::gpu::vulkan
