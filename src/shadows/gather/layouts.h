// What the kernels without compute hand to each other, compiled as C++ from the shaders' own file.
#pragma once

#include "src/shadows/layouts.h"

namespace sunfit::glsl {

#include "shaders/gather/layout.glsl"

static_assert(kWholeVectors<Survey, PlacedPoint>);

}  // namespace sunfit::glsl
