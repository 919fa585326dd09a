// What the soft filters make of the drawn maps.
#pragma once

#include "src/shadows/maps.h"
#include "src/shadows/tiles.h"

namespace sunfit::shadows {

/// Fills `maps.soft()`, after a barrier of its own. Records nothing without a soft filter.
void recordSoftening(gpu::Commands& commands, const glsl::Frame& frame, const Fit& fit, const Tiles& tiles,
                     const Maps& maps);

}  // namespace sunfit::shadows
