#include "src/gpu/vulkan/debug_names.h"

#include <array>
#include <cstdio>

namespace sunfit::gpu::vulkan {
namespace {

/// Tells sunfit's names from the host's.
std::array<char, 64> prefixed(const char* name) {
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "sunfit %s", name);
    return text;
}

}  // namespace

void nameObject(const Functions& vk, VkObjectType type, uint64_t handle, const char* name) {
    if (vk.vkSetDebugUtilsObjectNameEXT == nullptr) return;
    const auto text = prefixed(name);
    const VkDebugUtilsObjectNameInfoEXT info{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                             .objectType = type,
                                             .objectHandle = handle,
                                             .pObjectName = text.data()};
    // A lost name is no reason to fail a frame.
    static_cast<void>(vk.vkSetDebugUtilsObjectNameEXT(vk.device, &info));
}

Label::Label(const Functions& vk, VkCommandBuffer commands, const char* name) : vk_(vk), commands_(commands) {
    if (vk.vkCmdBeginDebugUtilsLabelEXT == nullptr) return;
    const auto text = prefixed(name);
    const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = text.data()};
    vk.vkCmdBeginDebugUtilsLabelEXT(commands, &label);
}

Label::~Label() {
    if (vk_.vkCmdEndDebugUtilsLabelEXT != nullptr) vk_.vkCmdEndDebugUtilsLabelEXT(commands_);
}

}  // namespace sunfit::gpu::vulkan
