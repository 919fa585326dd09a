// The structs that the lights' shaders read, compiled as C++ from the shaders' own files.
#pragma once

#include "src/shadows/layouts.h"

namespace sunfit::glsl {

#include "shaders/include/sunfit/light_layout.glsl"
// After the lookups' layout, which it uses.
#include "shaders/lights/layout.glsl"

static_assert(kWholeVectors<SunfitLightLens, SunfitLight, DrawnLight, LightRun, LightTotals, LightBatch>);

}  // namespace sunfit::glsl
