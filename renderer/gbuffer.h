// Draws what the camera sees: depth and triangle normals, and for a colour picture the materials.
#pragma once

#include "renderer/technique.h"

namespace sunfit::renderer {

/// `frameBlock` holds a FrameBlock.
void drawGBuffer(gpu::Commands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock);

/// A fragment shader that includes material.glsl, and what it binds after the material.
struct MaterialShading {
    const gpu::Shader* fragment = nullptr;
    uint32_t sun = 0;
    bool additive = false;
    std::vector<gpu::Binding> bindings;
};

/// Within a pass of the caller's.
void drawSeeThroughParts(gpu::Commands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock,
                         const MaterialShading& shading);

}  // namespace sunfit::renderer
