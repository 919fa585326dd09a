#include "src/gpu/vulkan/functions.h"

#include <string>

#include "src/gpu/gpu.h"

namespace sunfit::gpu::vulkan {
namespace {

template <typename Function>
void assign(Function& function, PFN_vkVoidFunction address, const char* name) {
    if (address == nullptr) {
        throw Error(Error::Kind::Device, std::string(name) + " is missing; sunfit needs Vulkan 1.1 or later");
    }
    function = reinterpret_cast<Function>(address);
}

}  // namespace

Functions::Functions(PFN_vkGetInstanceProcAddr getInstanceProcAddr, VkInstance instance) {
#define SUNFIT_LOAD(name) assign(name, getInstanceProcAddr(instance, #name), #name);
    SUNFIT_INSTANCE_FUNCTIONS(SUNFIT_LOAD)
#undef SUNFIT_LOAD
}

void Functions::loadDevice(VkDevice owner, bool dynamicRendering) {
    device = owner;
#define SUNFIT_LOAD(name) assign(name, vkGetDeviceProcAddr(device, #name), #name);
    SUNFIT_DEVICE_FUNCTIONS(SUNFIT_LOAD)
#undef SUNFIT_LOAD
    if (!dynamicRendering) return;

    const std::string suffix = vkGetDeviceProcAddr(device, "vkCmdBeginRenderingKHR") != nullptr ? "KHR" : "";
    const PFN_vkVoidFunction begin = vkGetDeviceProcAddr(device, ("vkCmdBeginRendering" + suffix).c_str());
    if (begin == nullptr) throw Error(Error::Kind::Device, "dynamic_rendering is set, but the device lacks it");
    vkCmdBeginRendering = reinterpret_cast<PFN_vkCmdBeginRendering>(begin);
    assign(vkCmdEndRendering, vkGetDeviceProcAddr(device, ("vkCmdEndRendering" + suffix).c_str()), "vkCmdEndRendering");
}

void check(VkResult result, const char* call) {
    if (result == VK_SUCCESS) return;
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY) {
        throw Error(Error::Kind::OutOfMemory, std::string(call) + " ran out of memory");
    }
    throw Error(Error::Kind::Device, std::string(call) + " failed with VkResult " + std::to_string(result));
}

}  // namespace sunfit::gpu::vulkan
