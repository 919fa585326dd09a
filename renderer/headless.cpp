#include "renderer/headless.h"

#include <algorithm>
#include <cctype>

namespace sunfit::renderer {
namespace {

using gpu::vulkan::check;

constexpr uint32_t kMaxTimestamps = 1024;

[[noreturn]] void failDevice(const std::string& message) { throw gpu::Error(gpu::Error::Kind::Device, message); }

template <typename Item, typename Enumerate, typename Owner>
std::vector<Item> listOf(Enumerate enumerate, Owner owner) {
    uint32_t count = 0;
    enumerate(owner, &count, nullptr);
    std::vector<Item> items(count);
    enumerate(owner, &count, items.data());
    return items;
}

bool containsInAnyCase(std::string_view text, std::string_view part) {
    const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    return std::search(text.begin(), text.end(), part.begin(), part.end(), same) != text.end();
}

struct Candidate {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties{};
    uint32_t queueFamily = 0;
    uint32_t timestampBits = 0;
};

std::optional<Candidate> candidateFor(VkPhysicalDevice handle) {
    Candidate candidate{.handle = handle};
    vkGetPhysicalDeviceProperties(handle, &candidate.properties);
    if (candidate.properties.apiVersion < VK_API_VERSION_1_1) return {};
    for (const auto& family : listOf<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, handle)) {
        constexpr VkQueueFlags kNeeded = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        candidate.timestampBits = family.timestampValidBits;
        if ((family.queueFlags & kNeeded) == kNeeded) return candidate;
        ++candidate.queueFamily;
    }
    return {};
}

int preferenceFor(const Candidate& candidate) {
    if (candidate.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 2;
    return candidate.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? 0 : 1;
}

Candidate chooseDevice(VkInstance instance, const HeadlessOptions& options) {
    const std::string& wantedName = options.deviceName;
    std::optional<Candidate> best;
    std::string names;
    for (VkPhysicalDevice handle : listOf<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
        const std::optional<Candidate> candidate = candidateFor(handle);
        if (!candidate) continue;
        if (options.canPresent && !options.canPresent(instance, handle, candidate->queueFamily)) continue;
        names.append(names.empty() ? "" : "; ").append(candidate->properties.deviceName);
        if (!containsInAnyCase(candidate->properties.deviceName, wantedName)) continue;
        if (!best || preferenceFor(*candidate) > preferenceFor(*best)) best = candidate;
    }
    if (names.empty() && options.canPresent) failDevice("no Vulkan 1.1 device can draw on this display");
    if (names.empty()) failDevice("no device has Vulkan 1.1; without a GPU, install Mesa's lavapipe");
    if (!best) failDevice("no device's name contains \"" + wantedName + "\"; there is: " + names);
    return *best;
}

uint32_t texelBytes(gpu::Format format) {
    switch (format) {
        case gpu::Format::R8Unorm:
            return 1;
        case gpu::Format::Depth16:
            return 2;
        case gpu::Format::Rgba16Float:
        case gpu::Format::Rg32Float:
            return 8;
        case gpu::Format::Rgb32Float:
            return 12;
        case gpu::Format::Rgba32Float:
            return 16;
        default:
            return 4;
    }
}

VKAPI_ATTR VkBool32 VKAPI_CALL forwardMessage(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                                              const VkDebugUtilsMessengerCallbackDataEXT* data, void* options) {
    static_cast<const HeadlessOptions*>(options)->onValidationMessage(data->pMessage);
    return VK_FALSE;
}

}  // namespace

Headless::Headless(HeadlessOptions options) : options_(std::move(options)) {
    createInstance();
    const Candidate chosen = chooseDevice(instance_.get(), options_);
    queueFamily_ = chosen.queueFamily;
    name_ = chosen.properties.deviceName;
    millisecondsPerTick_ = chosen.properties.limits.timestampPeriod * 1e-6;
    tickMask_ = chosen.timestampBits >= 64 ? UINT64_MAX : (uint64_t{1} << chosen.timestampBits) - 1;

    const sunfit_vk_features useful =
        gpu::vulkan::usefulFeatures({vkGetInstanceProcAddr, instance_.get()}, chosen.handle);
    const sunfit_vk_features& withheld = options_.withheld;
    desc_ = {.get_instance_proc_addr = vkGetInstanceProcAddr,
             .instance = instance_.get(),
             .physical_device = chosen.handle,
             .enabled = {.depth_clamp = useful.depth_clamp && !withheld.depth_clamp,
                         .layer_output = useful.layer_output && !withheld.layer_output,
                         .indirect_count = useful.indirect_count && !withheld.indirect_count,
                         .subgroup_arithmetic = useful.subgroup_arithmetic && !withheld.subgroup_arithmetic,
                         .dynamic_rendering = options_.dynamicRendering},
             .limits = options_.limits,
             .on_stage_end = [](void* self, VkCommandBuffer,
                                const char* stage) { static_cast<Headless*>(self)->writeTimestamp(stage); },
             .user = this};
    createDevice(chosen.queueFamily);
    createFrameObjects(chosen.queueFamily);
    gpu_ = std::make_unique<gpu::vulkan::VulkanDevice>(desc_);
}

void Headless::createInstance() {
    const bool validate = options_.onValidationMessage != nullptr;
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    std::vector<const char*> extensions = options_.surfaceExtensions;
    if (validate) {
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }
    const VkValidationFeatureEnableEXT synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT checks{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &synchronization};
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "sunfit", .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = validate ? &checks : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = validate ? 1U : 0U,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    VkInstance instance = VK_NULL_HANDLE;
    const VkResult result = vkCreateInstance(&info, nullptr, &instance);
    if (result == VK_ERROR_LAYER_NOT_PRESENT) failDevice("the Vulkan validation layers are not installed");
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) failDevice("no Vulkan driver; without a GPU, install Mesa's lavapipe");
    check(result, "vkCreateInstance");
    instance_ = {instance, [](VkInstance handle) { vkDestroyInstance(handle, nullptr); }};
    if (!validate) return;

    // General messages are the loader's, about drivers that are installed but not in use.
    const VkDebugUtilsMessengerCreateInfoEXT listener{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = forwardMessage,
        .pUserData = &options_};
    const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
    const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"));
    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    check(create(instance, &listener, nullptr, &messenger), "vkCreateDebugUtilsMessengerEXT");
    messenger_ = {messenger, [=](VkDebugUtilsMessengerEXT handle) { destroy(instance, handle, nullptr); }};
}

void Headless::createDevice(uint32_t queueFamily) {
    std::vector<const char*> extensions;
    if (options_.canPresent) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    if (desc_.enabled.layer_output) extensions.push_back(VK_EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION_NAME);
    if (desc_.enabled.indirect_count) extensions.push_back(VK_KHR_DRAW_INDIRECT_COUNT_EXTENSION_NAME);
    if (desc_.enabled.dynamic_rendering) {
        extensions.push_back(VK_KHR_CREATE_RENDERPASS_2_EXTENSION_NAME);
        extensions.push_back(VK_KHR_DEPTH_STENCIL_RESOLVE_EXTENSION_NAME);
        extensions.push_back(VK_KHR_DYNAMIC_RENDERING_EXTENSION_NAME);
    }
    const VkPhysicalDeviceDynamicRenderingFeatures dynamicRendering{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES, .dynamicRendering = VK_TRUE};
    const VkBool32 manyDraws = desc_.enabled.indirect_count ? VK_TRUE : VK_FALSE;
    const VkPhysicalDeviceFeatures features{.multiDrawIndirect = manyDraws,
                                            .drawIndirectFirstInstance = manyDraws,
                                            .depthClamp = desc_.enabled.depth_clamp ? VK_TRUE : VK_FALSE};
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queueFamily,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = desc_.enabled.dynamic_rendering ? &dynamicRendering : nullptr,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &features};
    check(vkCreateDevice(desc_.physical_device, &info, nullptr, &desc_.device), "vkCreateDevice");
    device_ = {desc_.device, [](VkDevice handle) { vkDestroyDevice(handle, nullptr); }};
    vkGetDeviceQueue(desc_.device, queueFamily, 0, &queue_);
}

void Headless::createFrameObjects(uint32_t queueFamily) {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = queueFamily};
    commandPool_ = {desc_.device, vkCreateCommandPool, vkDestroyCommandPool, pool, "vkCreateCommandPool"};
    const VkCommandBufferAllocateInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = commandPool_.get(),
                                             .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(desc_.device, &buffer, &commandBuffer_), "vkAllocateCommandBuffers");
    const VkQueryPoolCreateInfo queries{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = kMaxTimestamps};
    queryPool_ = {desc_.device, vkCreateQueryPool, vkDestroyQueryPool, queries, "vkCreateQueryPool"};
}

bool Headless::hasExactDepth() const {
    const gpu::Capabilities& device = gpu_->capabilities();
    return device.kind != gpu::Capabilities::Kind::Software || device.subpixelBits >= 8;
}

bool Headless::hasDepthFormat(gpu::Format format) const {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(desc_.physical_device, gpu::vulkan::vulkanFormat(format), &properties);
    return (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
}

std::vector<Timestamp> Headless::run(const Recorder& record) {
    ++frame_;
    gpu_->beginFrame(frame_, frame_ - 1);
    check(vkResetCommandPool(desc_.device, commandPool_.get(), 0), "vkResetCommandPool");
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commandBuffer_, &begin), "vkBeginCommandBuffer");
    vkCmdResetQueryPool(commandBuffer_, queryPool_.get(), 0, kMaxTimestamps);
    stages_.clear();
    writeTimestamp("start");

    gpu::vulkan::VulkanCommands commands(*gpu_, commandBuffer_);
    record(commands);
    commands.barrier(gpu::kAnyGpu, gpu::kAnyGpu | gpu::kHost);

    check(vkEndCommandBuffer(commandBuffer_), "vkEndCommandBuffer");
    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commandBuffer_};
    check(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE), "vkQueueSubmit");
    check(vkQueueWaitIdle(queue_), "vkQueueWaitIdle");
    return readTimestamps();
}

void Headless::writeTimestamp(const char* stage) {
    if (tickMask_ == 0 || stages_.size() == kMaxTimestamps) return;
    vkCmdWriteTimestamp(commandBuffer_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queryPool_.get(),
                        static_cast<uint32_t>(stages_.size()));
    stages_.emplace_back(stage);
}

std::vector<Timestamp> Headless::readTimestamps() const {
    if (stages_.size() < 2) return {};
    std::vector<uint64_t> ticks(stages_.size());
    check(vkGetQueryPoolResults(desc_.device, queryPool_.get(), 0, static_cast<uint32_t>(ticks.size()),
                                std::span(ticks).size_bytes(), ticks.data(), sizeof(uint64_t),
                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "vkGetQueryPoolResults");
    std::vector<Timestamp> timestamps;
    for (size_t i = 1; i < ticks.size(); ++i) {
        timestamps.push_back(
            {stages_[i], static_cast<double>((ticks[i] - ticks[0]) & tickMask_) * millisecondsPerTick_});
    }
    return timestamps;
}

Headless::Readback Headless::copyOut(gpu::BufferRange range) {
    Readback readback{gpu_->createBuffer(range.bytes, gpu::Memory::Readback), range.bytes};
    run([&](gpu::Commands& commands) { commands.copy(range, *readback.buffer, 0); });
    return readback;
}

Headless::Readback Headless::copyOut(const gpu::Image& image) {
    const gpu::ImageDesc& desc = image.desc();
    const uint64_t bytes = uint64_t{desc.width} * desc.height * std::max(desc.layers, 1U) * texelBytes(desc.format);
    Readback readback{gpu_->createBuffer(bytes, gpu::Memory::Readback), bytes};
    run([&](gpu::Commands& commands) { commands.copy(image, *readback.buffer); });
    return readback;
}

}  // namespace sunfit::renderer
