// From G-buffer and mask to a picture.
#pragma once

#include "renderer/lights.h"

namespace sunfit::renderer {

/// The camera, sun and air for one of a picture's samples.
FrameBlock frameBlockOf(const FrameInputs& frame, uint32_t sample, uint32_t sampleCount);

/// Adds this sample to the colour picture. `lights` is optional, and has recorded this frame.
void lightScene(gpu::Commands& commands, const Targets& targets, gpu::BufferRange frameBlock, uint32_t sample,
                const Lights* lights);

/// Writes a picture of which cascade each pixel reads. `fit` is the view's fit buffer.
void tintCascades(gpu::Commands& commands, const Targets& targets, gpu::BufferRange frameBlock, gpu::BufferRange fit);

}  // namespace sunfit::renderer
