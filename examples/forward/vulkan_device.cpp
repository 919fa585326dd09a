#include "vulkan_device.h"

#include <array>
#include <fstream>
#include <stdexcept>

namespace forward {
namespace {

constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;
constexpr VkFormat kColorFormat = VK_FORMAT_R8G8B8A8_SRGB;

uint32_t graphicsAndComputeFamily(VkPhysicalDevice physicalDevice) {
    std::array<VkQueueFamilyProperties, 16> families{};
    uint32_t count = families.size();
    vkGetPhysicalDeviceQueueFamilyProperties(physicalDevice, &count, families.data());
    for (uint32_t index = 0; index < count; ++index) {
        const VkQueueFlags flags = families[index].queueFlags;
        if ((flags & VK_QUEUE_GRAPHICS_BIT) != 0 && (flags & VK_QUEUE_COMPUTE_BIT) != 0) return index;
    }
    throw std::runtime_error("the device has no queue for both graphics and compute");
}

VkAttachmentDescription attachment(VkFormat format, bool cleared, VkImageLayout layoutAfter) {
    return {.format = format,
            .samples = VK_SAMPLE_COUNT_1_BIT,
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

Instance::Instance(const std::string& namePart) {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    check(vkCreateInstance(&info, nullptr, &handle));

    std::array<VkPhysicalDevice, 16> devices{};
    uint32_t count = devices.size();
    check(vkEnumeratePhysicalDevices(handle, &count, devices.data()));
    for (VkPhysicalDevice device : std::span(devices).first(count)) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(device, &properties);
        if (std::string(properties.deviceName).find(namePart) == std::string::npos) continue;
        physicalDevice = device;
        if (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU) break;
    }
    if (physicalDevice != VK_NULL_HANDLE) return;
    vkDestroyInstance(handle, nullptr);
    throw std::runtime_error("no Vulkan device has \"" + namePart + "\" in its name");
}

Device::Device(VkPhysicalDevice physicalDevice, bool depthClamp, bool layerOutput, bool indirectCount) {
    vkGetPhysicalDeviceMemoryProperties(physicalDevice, &memory_);
    const uint32_t family = graphicsAndComputeFamily(physicalDevice);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family, 1, &priority};
    std::vector<const char*> extensions;
    if (layerOutput) extensions.push_back(VK_EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION_NAME);
    if (indirectCount) extensions.push_back(VK_KHR_DRAW_INDIRECT_COUNT_EXTENSION_NAME);
    const VkPhysicalDeviceFeatures features{.multiDrawIndirect = indirectCount ? VK_TRUE : VK_FALSE,
                                            .drawIndirectFirstInstance = indirectCount ? VK_TRUE : VK_FALSE,
                                            .depthClamp = depthClamp ? VK_TRUE : VK_FALSE};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &features};
    check(vkCreateDevice(physicalDevice, &info, nullptr, &handle_));
    vkGetDeviceQueue(handle_, family, 0, &queue_);

    VkCommandPool pool =
        objects_.emplace(handle_).make(vkCreateCommandPool, vkDestroyCommandPool,
                                       VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                               .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                                               .queueFamilyIndex = family});
    const VkCommandBufferAllocateInfo commands{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(handle_, &commands, &commands_));
}

Device::~Device() {
    objects_.reset();
    vkDestroyDevice(handle_, nullptr);
}

VkDeviceMemory Device::makeMemory(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags flags) {
    for (uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
        const bool allowed = (requirements.memoryTypeBits & 1U << type) != 0;
        if (!allowed || (flags & ~memory_.memoryTypes[type].propertyFlags) != 0) continue;
        return objects_->make(
            vkAllocateMemory, vkFreeMemory,
            VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, requirements.size, type});
    }
    throw std::runtime_error("the device has no suitable memory");
}

Buffer Device::makeBuffer(VkDeviceSize bytes, VkBufferUsageFlags usage) {
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = usage};
    Buffer buffer{objects_->make(vkCreateBuffer, vkDestroyBuffer, info)};
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(handle_, buffer.handle, &requirements);
    VkDeviceMemory memory =
        makeMemory(requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(handle_, buffer.handle, memory, 0));
    check(vkMapMemory(handle_, memory, 0, bytes, 0, &buffer.mapped));
    return buffer;
}

void Device::run(const std::function<void(VkCommandBuffer)>& record) {
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands_, &begin));
    record(commands_);
    check(vkEndCommandBuffer(commands_));
    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    check(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(queue_));
}

void Pass::begin(VkCommandBuffer commands) const {
    const VkRect2D area{.extent = size};
    const VkRenderPassBeginInfo info{
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, handle, framebuffer, area, 1, &clear};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    const VkViewport viewport{0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &area);
}

Picture::Picture(Device& device, VkExtent2D size, VkClearColorValue background) : device_(device), size_(size) {
    depth_ = makeImage(kDepthFormat, VK_IMAGE_ASPECT_DEPTH_BIT,
                       VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
    color_ = makeImage(kColorFormat, VK_IMAGE_ASPECT_COLOR_BIT,
                       VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);

    const VkAttachmentReference writtenDepth{0, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    depthPass_ = makePass({attachment(kDepthFormat, true, kDepthLayout)}, {depth_.view},
                          {.pDepthStencilAttachment = &writtenDepth}, {.depthStencil = {0}});

    const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference testedDepth{1, kDepthLayout};
    colorPass_ =
        makePass({attachment(kColorFormat, true, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL),
                  attachment(kDepthFormat, false, kDepthLayout)},
                 {color_.view, depth_.view},
                 {.colorAttachmentCount = 1, .pColorAttachments = &color, .pDepthStencilAttachment = &testedDepth},
                 {.color = background});
}

Picture::Image Picture::makeImage(VkFormat format, VkImageAspectFlags aspect, VkImageUsageFlags usage) {
    VkImage image = device_.objects().make(vkCreateImage, vkDestroyImage,
                                           VkImageCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                                             .imageType = VK_IMAGE_TYPE_2D,
                                                             .format = format,
                                                             .extent = {size_.width, size_.height, 1},
                                                             .mipLevels = 1,
                                                             .arrayLayers = 1,
                                                             .samples = VK_SAMPLE_COUNT_1_BIT,
                                                             .usage = usage});
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device_.handle(), image, &requirements);
    check(vkBindImageMemory(device_.handle(), image,
                            device_.makeMemory(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
    return {image, device_.objects().make(vkCreateImageView, vkDestroyImageView,
                                          VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                                                .image = image,
                                                                .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                                                .format = format,
                                                                .subresourceRange = {aspect, 0, 1, 0, 1}})};
}

Pass Picture::makePass(const std::vector<VkAttachmentDescription>& attachments, const std::vector<VkImageView>& views,
                       const VkSubpassDescription& subpass, VkClearValue clear) {
    const auto count = static_cast<uint32_t>(views.size());
    const std::array dependencies = {fullDependency(VK_SUBPASS_EXTERNAL, 0), fullDependency(0, VK_SUBPASS_EXTERNAL)};
    VkRenderPass pass =
        device_.objects().make(vkCreateRenderPass, vkDestroyRenderPass,
                               VkRenderPassCreateInfo{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                                      .attachmentCount = count,
                                                      .pAttachments = attachments.data(),
                                                      .subpassCount = 1,
                                                      .pSubpasses = &subpass,
                                                      .dependencyCount = dependencies.size(),
                                                      .pDependencies = dependencies.data()});
    const VkFramebufferCreateInfo framebuffer{
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass, count, views.data(), size_.width, size_.height, 1};
    return {pass, device_.objects().make(vkCreateFramebuffer, vkDestroyFramebuffer, framebuffer), size_, clear};
}

void Picture::writePpm(const std::string& path) {
    const size_t bytes = size_t{4} * size_.width * size_.height;
    const Buffer pixels = device_.makeBuffer(bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    device_.run([&](VkCommandBuffer commands) {
        const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                       .imageExtent = {size_.width, size_.height, 1}};
        vkCmdCopyImageToBuffer(commands, color_.handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, pixels.handle, 1,
                               &region);
        const VkMemoryBarrier toCpu{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                    VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &toCpu, 0,
                             nullptr, 0, nullptr);
    });

    std::ofstream file(path, std::ios::binary);
    file << "P6\n" << size_.width << ' ' << size_.height << "\n255\n";
    for (size_t offset = 0; offset < bytes; offset += 4)
        file.write(static_cast<const char*>(pixels.mapped) + offset, 3);
    if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

}  // namespace forward
