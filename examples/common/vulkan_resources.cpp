// Buffers, images, and the render passes that draw into them.
#include <array>
#include <stdexcept>

#include "vulkan_objects.h"

namespace example {
namespace {

VkAttachmentDescription describe(const Attachment& attachment) {
    const auto& [image, layoutAfter, cleared] = attachment;
    return {.format = image.format,
            .samples = image.samples,
            .loadOp = cleared ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .initialLayout = cleared ? VK_IMAGE_LAYOUT_UNDEFINED : layoutAfter,
            .finalLayout = layoutAfter};
}

/// Orders a pass, and its changes of layout, against all the work on one side of it.
VkSubpassDependency fullDependency(uint32_t earlier, uint32_t later) {
    return {.srcSubpass = earlier,
            .dstSubpass = later,
            .srcStageMask = earlier == 0 ? VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT : VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
            .dstStageMask = later == 0 ? VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT : VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
            .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
            .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
}

}  // namespace

std::optional<uint32_t> findMemoryType(VkPhysicalDevice physicalDevice, uint32_t typeBits,
                                       VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physicalDevice, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        if ((typeBits & 1U << type) != 0 && (flags & ~memory.memoryTypes[type].propertyFlags) == 0) return type;
    }
    return {};
}

VkDeviceMemory Objects::makeMemory(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags flags) {
    const std::optional<uint32_t> type = findMemoryType(physicalDevice_, requirements.memoryTypeBits, flags);
    if (!type) throw std::runtime_error("the device has no suitable memory");
    return make(vkAllocateMemory, vkFreeMemory,
                VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, requirements.size, *type});
}

Buffer Objects::makeBuffer(VkDeviceSize bytes, VkBufferUsageFlags usage) {
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = usage};
    Buffer buffer{make(vkCreateBuffer, vkDestroyBuffer, info)};
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device_, buffer.handle, &requirements);
    VkDeviceMemory memory = makeMemory(requirements, kMappable);
    check(vkBindBufferMemory(device_, buffer.handle, memory, 0));
    check(vkMapMemory(device_, memory, 0, bytes, 0, &buffer.mapped));
    return buffer;
}

Image Objects::makeImage(VkExtent2D size, VkFormat format, VkImageUsageFlags usage, VkSampleCountFlagBits samples) {
    const bool depth = (usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    const VkImageAspectFlags aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    VkImage image = make(vkCreateImage, vkDestroyImage,
                         VkImageCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                           .imageType = VK_IMAGE_TYPE_2D,
                                           .format = format,
                                           .extent = {size.width, size.height, 1},
                                           .mipLevels = 1,
                                           .arrayLayers = 1,
                                           .samples = samples,
                                           .usage = usage});
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device_, image, &requirements);
    check(vkBindImageMemory(device_, image, makeMemory(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
    VkImageView view = make(vkCreateImageView, vkDestroyImageView,
                            VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                                  .image = image,
                                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                                  .format = format,
                                                  .subresourceRange = {aspect, 0, 1, 0, 1}});
    return {image, view, format, aspect, size, samples};
}

void Image::changeLayout(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) const {
    const VkImageMemoryBarrier change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                      .oldLayout = from,
                                      .newLayout = to,
                                      .image = handle,
                                      .subresourceRange = {aspect, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &change);
}

Pass Objects::makePass(const std::vector<Attachment>& attachments, const VkSubpassDescription& subpass,
                       VkClearValue clear) {
    std::vector<VkAttachmentDescription> descriptions;
    std::vector<VkImageView> views;
    for (const Attachment& attachment : attachments) {
        descriptions.push_back(describe(attachment));
        views.push_back(attachment.image.view);
    }
    const VkExtent2D size = attachments.front().image.size;
    const auto count = static_cast<uint32_t>(views.size());
    const std::array dependencies = {fullDependency(VK_SUBPASS_EXTERNAL, 0), fullDependency(0, VK_SUBPASS_EXTERNAL)};
    VkRenderPass pass = make(vkCreateRenderPass, vkDestroyRenderPass,
                             VkRenderPassCreateInfo{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                                    .attachmentCount = count,
                                                    .pAttachments = descriptions.data(),
                                                    .subpassCount = 1,
                                                    .pSubpasses = &subpass,
                                                    .dependencyCount = dependencies.size(),
                                                    .pDependencies = dependencies.data()});
    const VkFramebufferCreateInfo framebuffer{
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass, count, views.data(), size.width, size.height, 1};
    return {pass, make(vkCreateFramebuffer, vkDestroyFramebuffer, framebuffer), size, std::vector(count, clear)};
}

Pass Objects::makeDepthPass(const Image& depth) {
    const VkAttachmentReference written{0, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    return makePass({{depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL}}, {.pDepthStencilAttachment = &written},
                    {.depthStencil = {0}});
}

void Pass::begin(VkCommandBuffer commands) const {
    const VkRenderPassBeginInfo info{
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr,      handle, framebuffer, {.extent = size},
        static_cast<uint32_t>(clears.size()),     clears.data()};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    setViewport(commands, size);
}

void setViewport(VkCommandBuffer commands, VkExtent2D size) {
    const VkRect2D area{.extent = size};
    const VkViewport viewport{0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &area);
}

}  // namespace example
