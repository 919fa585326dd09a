// Blended and transmissive surfaces, which the depth buffer does not hold.
#pragma once

#include "renderer/lights.h"
#include "renderer/technique.h"

namespace sunfit::renderer {

/// Boxes around those in view, for sunfit to cover.
std::vector<sunfit_box> seeThroughBoxesOf(const Model& model, const Camera& camera);

/// Lights them into `frame.targets.layers`, with the maps of each sun. The nearest in a pixel is kept apart from the
/// sum of those behind it, so nothing is sorted, and two layers are exact.
void drawSeeThrough(gpu::Commands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock,
                    std::span<const BorrowedMaps* const> suns, const Lights* lights);

}  // namespace sunfit::renderer
