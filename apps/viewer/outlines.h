// The frozen camera's frustum and its cascades' boxes, as lines over the scene.
#pragma once

#include "apps/viewer/viewport.h"

namespace sunfit::viewer {

/// As sRGB codes.
glm::vec3 cascadeTint(uint32_t cascade);

/// Within a pass of the picture's size.
void drawOutlines(gpu::Commands& commands, const Shot& shot, const Viewport& viewport, const Fit& fit);

}  // namespace sunfit::viewer
