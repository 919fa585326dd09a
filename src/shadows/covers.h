// The volumes that the host wants covered, cut into pieces small enough for the cascades to share out.
#pragma once

#include <vector>

#include "src/shadows/frame.h"

namespace sunfit::shadows {

/// Also sets the frame's `coverCount` and `coverDistances`. Throws Misuse.
std::vector<glsl::Cover> cutCovers(const sunfit_frame& frame, double maxDistance, glsl::Frame& constants);

/// The frame with a camera made up for its boxes, for a fit that has no depth buffer. Throws Misuse.
sunfit_frame withoutCamera(const sunfit_frame& frame, uint32_t resolution);

}  // namespace sunfit::shadows
