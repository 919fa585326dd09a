// What moves in the demo. Each call adds to `Scene::animation` and leaves its nodes as they are at time zero.
#pragma once

#include "scene/builtin/model.h"

namespace sunfit::scene {

struct Walker {
    glm::dvec3 start{0};
    double headingDegrees = 0;  ///< 0 walks along +Z, 90 along +X.
    double heightMeters = 1.75;
    uint32_t shirtRgb = 0;
    uint32_t trousersRgb = 0;
    uint32_t skinRgb = 0;
    bool hat = false;
    bool skirt = false;
};

/// A skinned figure that walks straight ahead on level ground.
void addWalker(Scene& scene, const Walker& walker);

/// A pole with a flag that waves by morph targets.
void addFlag(Scene& scene, const glm::dvec3& base, float poleMeters);

/// Places `prefab` so that it turns about its own Z axis.
void addRotor(Scene& scene, const Prefab& prefab, const glm::dmat4& worldFromHub);

}  // namespace sunfit::scene
