// Names and labels that tools such as RenderDoc show. They cost nothing unless the host has set `debug_names`.
#pragma once

#include <bit>

#include "src/gpu/vulkan/functions.h"

namespace sunfit::gpu::vulkan {

void nameObject(const Functions& vk, VkObjectType type, uint64_t handle, const char* name);

template <typename Handle>
void nameObject(const Functions& vk, VkObjectType type, const Owned<Handle>& object, const char* name) {
    nameObject(vk, type, std::bit_cast<uint64_t>(object.get()), name);
}

/// Groups the commands that are recorded while it lives, and so stays balanced when a call fails.
class Label {
public:
    Label(const Functions& vk, VkCommandBuffer commands, const char* name);
    Label(const Label&) = delete;
    Label& operator=(const Label&) = delete;
    ~Label();

private:
    const Functions& vk_;
    VkCommandBuffer commands_;
};

}  // namespace sunfit::gpu::vulkan
