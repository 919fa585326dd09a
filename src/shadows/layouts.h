// The structs that shaders read, compiled as C++ from the shaders' own files.
#pragma once

#include <array>
#include <cstdint>

namespace sunfit::glsl {

// NOLINTBEGIN(readability-identifier-naming): GLSL's names.
using uint = uint32_t;
using vec2 = std::array<float, 2>;
using vec3 = std::array<float, 3>;
using vec4 = std::array<float, 4>;
using uvec2 = std::array<uint32_t, 2>;
using uvec4 = std::array<uint32_t, 4>;
// NOLINTEND(readability-identifier-naming)

#include "shaders/include/sunfit/layout.glsl"
// After the fit's layout, which they use.
#include "shaders/common/caster_layout.glsl"
#include "shaders/common/view_layout.glsl"

// These types have no alignment of their own, so the structs agree with GLSL's only if they need no padding there.
template <typename... Structs>
constexpr bool kWholeVectors = ((sizeof(Structs) % sizeof(vec4) == 0) && ...);
static_assert(
    kWholeVectors<SunfitCascade, SunfitLookup, SunfitFit, Camera, Frame, Cover, Grid, History, Plan, Extremes,
                  AlphaTest, Instance, InstanceEdit, Import, Lists, LargeTriangle, DirectDraw, Tracing, Batch>);
static_assert(sizeof(Cluster) == kClusterWords * sizeof(uint));

}  // namespace sunfit::glsl
