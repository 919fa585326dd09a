// A grid of city blocks.
#pragma once

#include "scene/builtin/builtin.h"

namespace sunfit::scene {

/// Without the camera and sun nodes. With an even `columns` and an odd `rows`, a smaller city is the middle of a
/// larger one. At night, each street lamp has a point light.
BuiltinScene cityScene(int columns, int rows, bool night = false);

}  // namespace sunfit::scene
