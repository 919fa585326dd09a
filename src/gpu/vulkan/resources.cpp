#include "src/gpu/vulkan/resources.h"

#include <algorithm>

#include "src/gpu/vulkan/debug_names.h"

namespace sunfit::gpu::vulkan {
namespace {

VkImageUsageFlags usageFlags(const ImageDesc& desc) {
    VkImageUsageFlags usage =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (desc.use == ImageUse::Storage) usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    if (desc.use == ImageUse::Target) {
        usage |=
            isDepth(desc.format) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    }
    return usage;
}

}  // namespace

VkFormat vulkanFormat(Format format) {
    constexpr std::array kInOrder = {
        VK_FORMAT_UNDEFINED,
        VK_FORMAT_R8_UNORM,
        VK_FORMAT_R8G8B8A8_UNORM,
        VK_FORMAT_R8G8B8A8_SRGB,
        VK_FORMAT_A2B10G10R10_UNORM_PACK32,
        VK_FORMAT_R16G16B16A16_SFLOAT,
        VK_FORMAT_R32_UINT,
        VK_FORMAT_R32_SFLOAT,
        VK_FORMAT_R32G32_SFLOAT,
        VK_FORMAT_R32G32B32_SFLOAT,
        VK_FORMAT_R32G32B32A32_SFLOAT,
        VK_FORMAT_D16_UNORM,
        VK_FORMAT_X8_D24_UNORM_PACK32,
        VK_FORMAT_D32_SFLOAT,
    };
    static_assert(kInOrder.size() == static_cast<size_t>(Format::Depth32) + 1);
    return kInOrder[static_cast<size_t>(format)];
}

void Graveyard::retire(std::unique_ptr<Retirable> objects) noexcept {
    objects->lastFrame = frame_;
    std::unique_ptr<Retirable>& link = oldest_ ? newest_->next : oldest_;
    newest_ = objects.get();
    link = std::move(objects);
}

void Graveyard::beginFrame(uint64_t frame, uint64_t completedFrame) noexcept {
    frame_ = frame;
    while (oldest_ && oldest_->lastFrame <= completedFrame) oldest_ = std::move(oldest_->next);
}

VulkanBuffer::VulkanBuffer(const ResourceServices& services, uint64_t bytes, Memory memory, const char* name)
    : graveyard_(&services.graveyard), objects_(std::make_unique<Objects>()), bytes_(bytes) {
    const Functions& vk = services.vk;
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = bytes,
                                  .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                           VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                           VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                           VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
    objects_->buffer = SUNFIT_VK_CREATE(vk, Buffer, info);
    nameObject(vk, VK_OBJECT_TYPE_BUFFER, objects_->buffer, name);
    handle_ = objects_->buffer.get();

    VkMemoryRequirements requirements;
    vk.vkGetBufferMemoryRequirements(vk.device, handle_, &requirements);
    const sunfit_vk_allocation& allocation =
        objects_->allocation.emplace(services.allocator, requirements, memory).get();
    check(vk.vkBindBufferMemory(vk.device, handle_, allocation.memory, allocation.offset), "vkBindBufferMemory");
    if (memory != Memory::Device) mapped_ = static_cast<std::byte*>(allocation.mapped);
}

VulkanBuffer::~VulkanBuffer() {
    if (objects_) graveyard_->retire(std::move(objects_));
}

VulkanImage::VulkanImage(const ResourceServices& services, const ImageDesc& desc, const char* name)
    : services_(&services),
      desc_(desc),
      objects_(std::make_unique<Objects>()),
      restingLayout_(desc.use == ImageUse::Storage ? VK_IMAGE_LAYOUT_GENERAL
                                                   : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL) {
    const Functions& vk = services.vk;
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = vulkanFormat(desc.format),
                                 .extent = {desc.width, desc.height, 1},
                                 .mipLevels = desc.levels,
                                 .arrayLayers = std::max(desc.layers, 1U),
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = usageFlags(desc)};
    objects_->image = SUNFIT_VK_CREATE(vk, Image, info);
    nameObject(vk, VK_OBJECT_TYPE_IMAGE, objects_->image, name);

    VkMemoryRequirements requirements;
    vk.vkGetImageMemoryRequirements(vk.device, handle(), &requirements);
    const sunfit_vk_allocation& allocation =
        objects_->allocation.emplace(services.allocator, requirements, Memory::Device).get();
    check(vk.vkBindImageMemory(vk.device, handle(), allocation.memory, allocation.offset), "vkBindImageMemory");
    objects_->view = createView(everything());
    nameObject(vk, VK_OBJECT_TYPE_IMAGE_VIEW, objects_->view, name);
    view_ = objects_->view.get();
}

VulkanImage::~VulkanImage() {
    if (objects_) services_->graveyard.retire(std::move(objects_));
}

VkImageSubresourceRange VulkanImage::everything() const {
    return {.aspectMask = isDepth(desc_.format) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
            .levelCount = desc_.levels,
            .layerCount = std::max(desc_.layers, 1U)};
}

VkImageView VulkanImage::layerView(uint32_t firstLayer, uint32_t layerCount) const {
    Owned<VkImageView>& view = objects_->layerViews[{firstLayer, layerCount}];
    if (view.get() == VK_NULL_HANDLE) view = createView({everything().aspectMask, 0, 1, firstLayer, layerCount});
    return view.get();
}

Owned<VkImageView> VulkanImage::createView(const VkImageSubresourceRange& range) const {
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = handle(),
                                     .viewType = desc_.layers > 0 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
                                     .format = vulkanFormat(desc_.format),
                                     .subresourceRange = range};
    return SUNFIT_VK_CREATE(services_->vk, ImageView, info);
}

}  // namespace sunfit::gpu::vulkan
