#include "src/gpu/vulkan/functions.h"

#include <string>

#include "src/gpu/gpu.h"

namespace sunfit::gpu::vulkan {
namespace {

template <typename Function>
void assign(Function& function, PFN_vkVoidFunction address, const char* name,
            const char* remedy = "sunfit needs Vulkan 1.1 or later") {
    if (address == nullptr) throw Error(Error::Kind::Device, std::string(name) + " is missing; " + remedy);
    function = reinterpret_cast<Function>(address);
}

}  // namespace

Functions::Functions(PFN_vkGetInstanceProcAddr getInstanceProcAddr, VkInstance instance) {
#define SUNFIT_LOAD(name) assign(name, getInstanceProcAddr(instance, #name), #name);
    SUNFIT_INSTANCE_FUNCTIONS(SUNFIT_LOAD)
#undef SUNFIT_LOAD
}

void Functions::loadDevice(VkDevice owner, const sunfit_vk_features& enabled) {
    device = owner;
#define SUNFIT_LOAD(name) assign(name, vkGetDeviceProcAddr(device, #name), #name);
    SUNFIT_DEVICE_FUNCTIONS(SUNFIT_LOAD)
#undef SUNFIT_LOAD

    // These began in extensions, and the host may have enabled either form.
    const auto loadOptional = [&](auto& function, const std::string& name, const char* feature) {
        PFN_vkVoidFunction address = vkGetDeviceProcAddr(device, (name + "KHR").c_str());
        if (address == nullptr) address = vkGetDeviceProcAddr(device, name.c_str());
        if (address == nullptr)
            throw Error(Error::Kind::Device, std::string(feature) + " is set, but the device lacks it");
        assign(function, address, feature);
    };
    if (enabled.indirect_count)
        loadOptional(vkCmdDrawIndexedIndirectCount, "vkCmdDrawIndexedIndirectCount", "indirect_count");
    if (enabled.dynamic_rendering) {
        loadOptional(vkCmdBeginRendering, "vkCmdBeginRendering", "dynamic_rendering");
        loadOptional(vkCmdEndRendering, "vkCmdEndRendering", "dynamic_rendering");
    }
}

void Functions::loadDebugNames(PFN_vkGetInstanceProcAddr getInstanceProcAddr, VkInstance instance) {
#define SUNFIT_LOAD(name) \
    assign(name, getInstanceProcAddr(instance, #name), #name, "debug_names needs VK_EXT_debug_utils");
    SUNFIT_DEBUG_FUNCTIONS(SUNFIT_LOAD)
#undef SUNFIT_LOAD
}

void check(VkResult result, const char* call) {
    if (result == VK_SUCCESS) return;
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY) {
        throw Error(Error::Kind::OutOfMemory, std::string(call) + " ran out of memory");
    }
    throw Error(Error::Kind::Device, std::string(call) + " failed with VkResult " + std::to_string(result));
}

}  // namespace sunfit::gpu::vulkan
