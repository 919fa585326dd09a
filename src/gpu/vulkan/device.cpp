#include "src/gpu/vulkan/device.h"

#include <algorithm>
#include <bit>
#include <string>
#include <string_view>
#include <vector>

namespace sunfit::gpu::vulkan {
namespace {

Capabilities::Kind kindOf(const VkPhysicalDeviceProperties& properties) {
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) return Capabilities::Kind::Software;
    // No property tells how much fixed-function hardware a chip has; Hopper's data-centre chips have two units' worth.
    const std::string_view name = properties.deviceName;
    const bool hopper =
        name.find("H100") != name.npos || name.find("H200") != name.npos || name.find("H800") != name.npos;
    constexpr uint32_t kNvidia = 0x10DE;
    return properties.vendorID == kNvidia && hopper ? Capabilities::Kind::ComputeGpu : Capabilities::Kind::GraphicsGpu;
}

template <typename Number>
Number lowered(Number limit, Number wish) {
    return wish == 0 ? limit : std::min(limit, wish);
}

Capabilities capabilitiesOf(const Functions& vk, const sunfit_vk_context_desc& desc) {
    VkPhysicalDeviceProperties properties;
    vk.vkGetPhysicalDeviceProperties(desc.physical_device, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_1) {
        throw Error(Error::Kind::Device, std::string(properties.deviceName) + " has Vulkan 1.0; sunfit needs 1.1");
    }
    const VkPhysicalDeviceLimits& limits = properties.limits;
    // Every device can allocate a gibibyte at once, and word offsets within one stay far from overflow.
    const uint64_t maxBufferBytes = std::min<uint64_t>(limits.maxStorageBufferRange, uint64_t{1} << 30);
    const uint32_t maxGroups = std::min(limits.maxComputeWorkGroupCount[0], limits.maxComputeWorkGroupCount[1]);
    return {.maxBufferBytes = lowered(maxBufferBytes, desc.limits.max_buffer_bytes),
            .bindingAlignmentBytes = static_cast<uint32_t>(std::max<VkDeviceSize>(
                {limits.minStorageBufferOffsetAlignment, limits.minUniformBufferOffsetAlignment, 16})),
            .maxImageSize = std::min(limits.maxImageDimension2D, limits.maxFramebufferWidth),
            .maxDispatchGroups = lowered(maxGroups, desc.limits.max_dispatch_groups),
            .subpixelBits = limits.subPixelPrecisionBits,
            .depthClamp = desc.enabled.depth_clamp,
            .layerOutput = desc.enabled.layer_output,
            .indirectCount = desc.enabled.indirect_count,
            .subgroupArithmetic = desc.enabled.subgroup_arithmetic,
            .kind = kindOf(properties)};
}

bool hasExtension(const Functions& vk, VkPhysicalDevice physicalDevice, std::string_view name) {
    uint32_t count = 0;
    vk.vkEnumerateDeviceExtensionProperties(physicalDevice, nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> extensions(count);
    vk.vkEnumerateDeviceExtensionProperties(physicalDevice, nullptr, &count, extensions.data());
    return std::any_of(extensions.begin(), extensions.end(),
                       [&](const VkExtensionProperties& extension) { return name == extension.extensionName; });
}

}  // namespace

sunfit_vk_features usefulFeatures(const Functions& vk, VkPhysicalDevice physicalDevice) {
    VkPhysicalDeviceFeatures features;
    vk.vkGetPhysicalDeviceFeatures(physicalDevice, &features);
    VkPhysicalDeviceSubgroupProperties subgroups{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                           .pNext = &subgroups};
    vk.vkGetPhysicalDeviceProperties2(physicalDevice, &properties);
    // On an H100 one layered pass takes up to half as long again as a pass for each layer.
    const bool layeredPays = kindOf(properties.properties) != Capabilities::Kind::ComputeGpu;
    return {.depth_clamp = features.depthClamp == VK_TRUE,
            .layer_output =
                layeredPays && hasExtension(vk, physicalDevice, VK_EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION_NAME),
            .indirect_count = features.multiDrawIndirect == VK_TRUE && features.drawIndirectFirstInstance == VK_TRUE &&
                              hasExtension(vk, physicalDevice, VK_KHR_DRAW_INDIRECT_COUNT_EXTENSION_NAME),
            .subgroup_arithmetic = (subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0 &&
                                   (subgroups.supportedOperations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT) != 0};
}

VulkanDevice::VulkanDevice(const sunfit_vk_context_desc& desc)
    : desc_(desc),
      vk_(desc.get_instance_proc_addr, desc.instance),
      capabilities_(capabilitiesOf(vk_, desc)),
      allocator_(vk_, desc.physical_device, desc.allocator),
      pipelines_(vk_, desc.pipeline_cache),
      transients_(services_, capabilities_.bindingAlignmentBytes) {
    vk_.loadDevice(desc.device, desc.enabled);
    if (desc.enabled.debug_names) vk_.loadDebugNames(desc.get_instance_proc_addr, desc.instance);
}

void VulkanDevice::beginFrame(uint64_t frame, uint64_t completedFrame) {
    if (frame != frame_ && fate_.use_count() > 1) fate_ = std::make_shared<bool>();
    frame_ = frame;
    transients_.beginFrame(frame, completedFrame);
    graveyard_.beginFrame(frame, completedFrame);
}

void VulkanDevice::discardFrame() { *std::exchange(fate_, std::make_shared<bool>()) = true; }

std::unique_ptr<Buffer> VulkanDevice::createBuffer(uint64_t bytes, Memory memory, const char* name) {
    return std::make_unique<VulkanBuffer>(services_, std::max<uint64_t>(bytes, 16), memory, name);
}

std::unique_ptr<Image> VulkanDevice::createImage(const ImageDesc& desc, const char* name) {
    const uint32_t size = std::max(desc.width, desc.height);
    if (size > capabilities_.maxImageSize) {
        throw Error(Error::Kind::Limit, "an image is " + std::to_string(size) +
                                            " texels across; the device's most is " +
                                            std::to_string(capabilities_.maxImageSize));
    }
    return std::make_unique<VulkanImage>(services_, desc, name);
}

std::unique_ptr<Buffer> VulkanDevice::borrowBuffer(uint64_t handle) {
    return std::make_unique<VulkanBuffer>(std::bit_cast<VkBuffer>(handle));
}

}  // namespace sunfit::gpu::vulkan
