// Upload memory that lasts for one frame. The queue orders writes and submissions, so the next frame can have the same
// memory, and with it the same bind groups.
#pragma once

#include "src/gpu/webgpu/resources.h"

namespace sunfit::gpu::webgpu {

class Transients {
public:
    Transients(Device& device, WGPUQueue queue) : device_(device), queue_(queue) {}

    void beginFrame();
    BufferRange memory(uint64_t bytes);
    /// Sends what was handed out since the last call.
    void flush();
    bool owns(const Buffer& buffer) const;

private:
    struct Block {
        std::unique_ptr<Buffer> buffer;
        uint64_t used = 0;
        uint64_t sent = 0;
    };

    Device& device_;
    WGPUQueue queue_;
    std::vector<Block> blocks_;
};

}  // namespace sunfit::gpu::webgpu
