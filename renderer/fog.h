// Light shafts: how much of the fog along each view ray a sun reaches.
#pragma once

#include "renderer/technique.h"

namespace sunfit::renderer {

/// How far from the camera shadows in the fog can be seen; zero for a frame without fog.
double shaftMetersOf(const Settings& settings, const Camera& camera, const scene::Box& sceneBounds);

/// The view rays that are traced, across and down.
glm::uvec2 shaftColumnsFor(glm::uvec2 pixels);

/// Fills `targets.shafts` from the maps of each sun.
void traceShafts(gpu::Commands& commands, const Targets& targets, gpu::BufferRange frameBlock,
                 std::span<const BorrowedMaps* const> suns);

}  // namespace sunfit::renderer
