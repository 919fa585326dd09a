// A shader as web/translate/webgl2.ts writes it.
#pragma once

#include <array>
#include <cstdint>

namespace sunfit::gpu::webgl2 {

struct Source {
    const char* text = nullptr;  ///< GLSL ES 3.00, without the first lines. A kernel's is a fragment shader.
    uint32_t varyings = 0;       ///< A bit for each location between the stages.

    // Of a kernel.
    const char* kernelVertexText = nullptr;
    std::array<uint32_t, 3> groupSize{};
    uint32_t imagesWritten = 0;  ///< This and the next: a bit for each binding.
    uint32_t buffersWritten = 0;
    bool allLayers = false;
};

}  // namespace sunfit::gpu::webgl2
