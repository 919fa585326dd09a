// Draws what the camera sees: depth and triangle normals, and for a colour picture the materials.
#pragma once

#include "renderer/technique.h"

namespace sunfit::renderer {

/// `frameBlock` holds a FrameBlock.
void drawGBuffer(gpu::Commands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock);

}  // namespace sunfit::renderer
