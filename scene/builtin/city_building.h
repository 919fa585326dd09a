// The city's buildings.
#pragma once

#include "scene/builtin/model.h"

namespace sunfit::scene {

/// No building's walls are wider or deeper than this; balconies and fire escapes reach about a metre further.
inline constexpr float kBuildingMeters = 19;

/// Centred on its origin, with shops and balconies toward +Z and a fire escape toward -Z.
Model cityBuilding(int seed, int floors);

}  // namespace sunfit::scene
