#include "renderer/uploads.h"

#include <algorithm>
#include <bit>

namespace sunfit::renderer {
namespace {

constexpr uint64_t kBufferBytes = uint64_t{16} << 20;
constexpr size_t kMaxStagingBuffers = 4;

}  // namespace

gpu::BufferRange Uploads::Arena::take(gpu::Device& device, uint64_t bytes) {
    if (buffers.empty() || usedBytes + bytes > buffers.back()->bytes()) {
        buffers.push_back(device.createBuffer(std::max(bytes, kBufferBytes), memory));
        usedBytes = 0;
    }
    const gpu::BufferRange range(*buffers.back(), usedBytes, bytes);
    usedBytes += gpu::roundUp(bytes, device.capabilities().bindingAlignmentBytes);
    return range;
}

gpu::BufferRange Uploads::stage(std::span<const std::byte> bytes) {
    if (staging_.buffers.size() >= kMaxStagingBuffers) flush();
    const gpu::BufferRange range = staging_.take(backend_.device(), bytes.size());
    std::memcpy(range.buffer->mapped() + range.offset, bytes.data(), bytes.size());
    return range;
}

gpu::BufferRange Uploads::addBytes(std::span<const std::byte> bytes, Arena& arena) {
    if (bytes.empty()) return {};
    const gpu::BufferRange from = stage(bytes);
    return copies_.emplace_back(Copy{from, arena.take(backend_.device(), bytes.size())}).toBuffer;
}

const gpu::Image& Uploads::add(const scene::Image& image, gpu::Format format) {
    const auto levels = static_cast<uint32_t>(std::bit_width(std::max(image.width, image.height)));
    images_.push_back(backend_.device().createImage(
        {.format = format, .width = image.width, .height = image.height, .levels = levels}));
    const gpu::BufferRange from = stage(std::as_bytes(std::span(image.rgba)));
    copies_.push_back({.from = from, .toImage = images_.back().get()});
    return *images_.back();
}

void Uploads::flush() {
    if (copies_.empty()) return;
    backend_.runFrame([&](gpu::Commands& commands) {
        for (const Copy& copy : copies_) {
            if (copy.toImage != nullptr) {
                commands.copy(copy.from, *copy.toImage);
            } else {
                commands.copy(copy.from, *copy.toBuffer.buffer, copy.toBuffer.offset);
            }
        }
    });
    copies_.clear();
    staging_.buffers.clear();
}

}  // namespace sunfit::renderer
