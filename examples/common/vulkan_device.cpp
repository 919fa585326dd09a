#include "vulkan_device.h"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace example {
namespace {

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

}  // namespace

Instance::Instance(const std::string& namePart, uint32_t apiVersion) {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = apiVersion};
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

Device::Device(const Instance& owner, const Features& wanted) : instance(owner), enabled(wanted) {
    VkPhysicalDevice physicalDevice = instance.physicalDevice;
    const uint32_t family = graphicsAndComputeFamily(physicalDevice);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family, 1, &priority};
    std::vector<const char*> extensions;
    if (enabled.layerOutput) extensions.push_back(VK_EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION_NAME);
    const VkPhysicalDeviceFeatures features{.depthClamp = enabled.depthClamp ? VK_TRUE : VK_FALSE};
    const VkPhysicalDeviceVulkan13Features newer{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                 .dynamicRendering = VK_TRUE};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = enabled.dynamicRendering ? &newer : nullptr,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &features};
    check(vkCreateDevice(physicalDevice, &info, nullptr, &handle_));
    vkGetDeviceQueue(handle_, family, 0, &queue_);

    objects_.emplace(handle_, physicalDevice);
    for (Slot& slot : slots_) {
        slot.commands = objects_->makeCommandBuffer(family);
        slot.done = objects_->make(
            vkCreateFence, vkDestroyFence,
            VkFenceCreateInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, VK_FENCE_CREATE_SIGNALED_BIT});
    }
}

Device::~Device() {
    objects_.reset();
    vkDestroyDevice(handle_, nullptr);
}

void Device::submit(const std::function<void(const Frame&)>& record) {
    const uint64_t number = ++frameNumber_;
    const Slot& slot = slots_[number % kFramesInFlight];
    check(vkWaitForFences(handle_, 1, &slot.done, VK_TRUE, UINT64_MAX));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(slot.commands, &begin));
    record({slot.commands, number, number > kFramesInFlight ? number - kFramesInFlight : 0});
    check(vkEndCommandBuffer(slot.commands));
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &slot.commands};
    check(vkResetFences(handle_, 1, &slot.done));
    check(vkQueueSubmit(queue_, 1, &info, slot.done));
}

void Device::writePpm(const Image& image, const std::string& path) {
    const size_t bytes = size_t{4} * image.size.width * image.size.height;
    const Buffer pixels = objects_->makeBuffer(bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    submit([&](const Frame& frame) {
        const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                       .imageExtent = {image.size.width, image.size.height, 1}};
        vkCmdCopyImageToBuffer(frame.commands, image.handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, pixels.handle, 1,
                               &region);
        const VkMemoryBarrier toCpu{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                    VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(frame.commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &toCpu,
                             0, nullptr, 0, nullptr);
    });
    check(vkQueueWaitIdle(queue_));

    std::ofstream file(path, std::ios::binary);
    file << "P6\n" << image.size.width << ' ' << image.size.height << "\n255\n";
    for (size_t offset = 0; offset < bytes; offset += 4)
        file.write(static_cast<const char*>(pixels.mapped) + offset, 3);
    if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

void fatal(const char* message) {
    std::fprintf(stderr, "%s\n", message);
    std::_Exit(1);
}

}  // namespace example
