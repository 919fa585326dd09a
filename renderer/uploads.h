// Data that is sent to the GPU once and stays there.
#pragma once

#include "renderer/backend.h"
#include "scene/scene.h"

namespace sunfit::renderer {

/// Owns what it uploads. It runs frames of its own, so no call may be made while one is being recorded.
class Uploads {
public:
    explicit Uploads(Backend& backend) : backend_(backend) {}

    /// Many arrays share one buffer, because devices limit the number of allocations. An empty one gives no buffer.
    template <typename Element>
    gpu::BufferRange add(const std::vector<Element>& elements) {
        return addBytes(std::as_bytes(std::span(elements)), kept_);
    }
    /// WebGL2 lets indices share a buffer with nothing else.
    gpu::BufferRange addIndices(std::span<const uint32_t> indices) {
        return addBytes(std::as_bytes(indices), indices_);
    }
    /// With mipmaps.
    const gpu::Image& add(const scene::Image& image, gpu::Format format);

    /// Makes all that was added ready for use.
    void flush();

private:
    struct Copy {
        gpu::BufferRange from;
        gpu::BufferRange toBuffer;
        const gpu::Image* toImage = nullptr;
    };

    /// Hands out consecutive ranges of its last buffer.
    struct Arena {
        gpu::BufferRange take(gpu::Device& device, uint64_t bytes);

        gpu::Memory memory;
        std::vector<std::unique_ptr<gpu::Buffer>> buffers;
        uint64_t usedBytes = 0;
    };

    gpu::BufferRange addBytes(std::span<const std::byte> bytes, Arena& arena);
    gpu::BufferRange stage(std::span<const std::byte> bytes);

    Backend& backend_;
    Arena kept_{gpu::Memory::Device};
    Arena indices_{gpu::Memory::Device};
    Arena staging_{gpu::Memory::Upload};
    std::vector<Copy> copies_;
    std::vector<std::unique_ptr<gpu::Image>> images_;
};

}  // namespace sunfit::renderer
