// The demo's land: a level village around the origin, a road that climbs along -Z to a hill, and mountains around.
#pragma once

#include "scene/builtin/model.h"

namespace sunfit::scene {

inline constexpr float kRoadStartZ = 30;
inline constexpr float kPavingEndZ = -52;
inline constexpr float kRoadEndZ = -112;
/// The top of the paving, which is level.
inline constexpr float kPavingY = 0.03F;

/// The X of the road's middle.
float roadX(float z);

/// The point on the terrain's triangles.
glm::vec3 groundAt(float x, float z);

/// The terrain and its road.
Model terrain();

}  // namespace sunfit::scene
