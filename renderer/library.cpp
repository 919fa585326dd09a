#include "renderer/library.h"

namespace sunfit::renderer {
namespace {

// sunfit reports on the thread of the call that fails, just before that call returns.
thread_local std::string lastMessage;

}  // namespace

Handle<sunfit_context> createContext(const Headless& headless, bool layerOutput) {
    sunfit_vk_context_desc desc = headless.contextDesc();
    desc.enabled.layer_output = desc.enabled.layer_output && layerOutput;
    desc.on_error = [](void*, sunfit_status, const char* message) { lastMessage = message; };
    sunfit_context* context = nullptr;
    require(sunfit_vk_context_create(&desc, &context));
    return {context, sunfit_context_destroy};
}

void require(sunfit_status status) {
    if (status == SUNFIT_OK) return;
    throw std::runtime_error(lastMessage.empty() ? sunfit_status_name(status) : std::exchange(lastMessage, {}));
}

BorrowedRange::BorrowedRange(gpu::Device& device, const VkDescriptorBufferInfo& info) {
    if (info.buffer == VK_NULL_HANDLE) return;
    buffer_ = device.borrowBuffer(sunfit_vk_buffer(info.buffer));
    range_ = {*buffer_, info.offset, info.range};
}

BorrowedMaps::BorrowedMaps(gpu::Device& device, const sunfit_vk_resources& resources)
    : fit(device, resources.fit),
      tiles(device, resources.tiles),
      depths(resources.depth_map.imageView, resources.depth_map.imageLayout),
      words(resources.word_map.imageView, resources.word_map.imageLayout),
      soft(resources.soft_map.imageView, resources.soft_map.imageLayout) {}

}  // namespace sunfit::renderer
