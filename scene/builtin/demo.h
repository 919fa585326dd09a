// A village on a late afternoon.
#pragma once

#include "scene/builtin/builtin.h"

namespace sunfit::scene {

/// Without the camera and sun nodes.
BuiltinScene demoScene();

}  // namespace sunfit::scene
