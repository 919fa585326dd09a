// The demo's village after dark.
#pragma once

#include "scene/builtin/builtin.h"

namespace sunfit::scene {

/// The demo with 64 spot and point lights, and the moon in the sun's place.
BuiltinScene nightScene();

}  // namespace sunfit::scene
