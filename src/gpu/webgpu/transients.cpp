#include "src/gpu/webgpu/transients.h"

#include <algorithm>
#include <utility>

namespace sunfit::gpu::webgpu {
namespace {

constexpr uint64_t kBlockBytes = uint64_t{1} << 20;

}  // namespace

void Transients::beginFrame() {
    std::erase_if(blocks_, [](const Block& block) { return block.used == 0 || block.buffer->bytes() > kBlockBytes; });
    for (Block& block : blocks_) block.used = block.sent = 0;
}

BufferRange Transients::memory(uint64_t bytes) {
    const uint64_t padded = roundUp(std::max<uint64_t>(bytes, 1), device_.capabilities().bindingAlignmentBytes);
    auto block = std::ranges::find_if(blocks_, [&](const Block& it) { return it.used + padded <= it.buffer->bytes(); });
    if (block == blocks_.end()) {
        block = blocks_.insert(block, {device_.createBuffer(std::max(padded, kBlockBytes), Memory::Upload, "uploads")});
    }
    return {*block->buffer, std::exchange(block->used, block->used + padded), bytes};
}

void Transients::flush() {
    for (Block& block : blocks_) {
        if (block.used > block.sent) native(*block.buffer).write(queue_, block.sent, block.used - block.sent);
        block.sent = block.used;
    }
}

bool Transients::owns(const Buffer& buffer) const {
    return std::ranges::any_of(blocks_, [&](const Block& block) { return block.buffer.get() == &buffer; });
}

}  // namespace sunfit::gpu::webgpu
