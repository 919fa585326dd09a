// The screen-space mask, from any fit and its maps.
//
// The baselines in bench/ use this too, so that only fitting and drawing differ. They take `frame` from
// describeFrame(), copy its `lookup` into a glsl::SunfitFit, and fill that in as shaders/include/sunfit/layout.glsl
// says: finest cascade first, camera-relative rows, depth growing toward the sun, and `rampMeters` as their bias.
#pragma once

#include "src/shadows/frame.h"
#include "src/shadows/maps.h"

namespace sunfit::shadows {

inline gpu::ImageDesc maskImage(uint32_t width, uint32_t height) {
    return {.format = gpu::Format::R8Unorm, .width = width, .height = height, .use = gpu::ImageUse::Storage};
}

/// `fit` holds a glsl::SunfitFit with at least `frame.cascadeCount` cascades set. Records no barrier.
void recordResolve(gpu::Commands& commands, const glsl::Frame& frame, gpu::BufferRange fit, const Maps& maps,
                   const Surfaces& surfaces, const gpu::Image& mask, bool inRuns = false);

}  // namespace sunfit::shadows
