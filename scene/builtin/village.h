// The demo's buildings. Each is centred on its origin, faces +Z, and has a footing that reaches below the ground.
#pragma once

#include "scene/builtin/facade.h"

namespace sunfit::scene {

struct HouseStyle {
    Storeys storeys;
    uint32_t wallRgb = 0;
    uint32_t shutterRgb = 0;
    std::optional<uint32_t> awningRgb;
    bool gableInFront = false;
};

Model house(const HouseStyle& style, int seed);

Model bellTower();

inline constexpr glm::vec3 kWindmillHub{0, 11.6F, 3.6F};

Model windmill();

/// They turn about Z, around their origin.
Model windmillSails();

}  // namespace sunfit::scene
