// Small helpers that every pass uses to hold its GPU resources and size its dispatches.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "src/gpu/gpu.h"
#include "src/shadows/layouts.h"

namespace sunfit::shadows {

using BufferPointer = std::unique_ptr<gpu::Buffer>;
using ImagePointer = std::unique_ptr<gpu::Image>;

/// Makes `image` anew if it is not as described; returns whether it did.
inline bool ensureImage(gpu::Device& device, ImagePointer& image, const gpu::ImageDesc& desc,
                        const char* name = "image") {
    if (image && image->desc() == desc) return false;
    image = device.createImage(desc, name);
    return true;
}

/// For scratch memory: the contents are lost when it grows or shrinks. Returns whether it did.
inline bool ensureBuffer(gpu::Device& device, BufferPointer& buffer, uint64_t bytes, const char* name = "list") {
    if (buffer && buffer->bytes() >= bytes && buffer->bytes() <= 4 * bytes + 4096) return false;
    // Steps of an eighth, so that a scene that grows slowly does not allocate in every frame.
    buffer = device.createBuffer(gpu::roundUp(bytes, std::max<uint64_t>(std::bit_floor(bytes) / 8, 256)),
                                 gpu::Memory::Device, name);
    return true;
}

/// How long a list can be, if ensureBuffer() rounds it up and a group takes each entry.
inline uint64_t mostEntries(const gpu::Capabilities& device, uint64_t entryBytes) {
    return std::min(device.maxBufferBytes / 9 * 8 / entryBytes,
                    uint64_t{device.maxDispatchGroups} * glsl::kGroupsPerRow);
}

inline uint64_t bytesOf(std::initializer_list<const BufferPointer*> buffers) {
    uint64_t total = 0;
    for (const BufferPointer* buffer : buffers) total += *buffer ? (*buffer)->bytes() : 0;
    return total;
}

inline uint64_t texelsOf(std::initializer_list<const gpu::Image*> images) {
    uint64_t total = 0;
    for (const gpu::Image* image : images)
        total += image != nullptr ? uint64_t{image->desc().width} * image->desc().height : 0;
    return total;
}

/// The dispatch that linearGroup() in the shaders unfolds.
inline gpu::Groups linearGroups(uint32_t count, uint32_t layers = 1) {
    return {std::min(count, glsl::kGroupsPerRow), gpu::groupsFor(count, glsl::kGroupsPerRow), layers};
}

template <typename Element>
gpu::BufferRange uploadAll(gpu::Commands& commands, const std::vector<Element>& elements) {
    return commands.upload(std::as_bytes(std::span(elements)));
}

inline void computeBarrier(gpu::Commands& commands) { commands.barrier(gpu::kCompute, gpu::kCompute); }

}  // namespace sunfit::shadows
