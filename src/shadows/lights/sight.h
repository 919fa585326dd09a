// A light as one camera sees it: its axes, the faces that can matter, and how large they are on the screen.
#pragma once

#include <sunfit/lights.h>

#include "src/shadows/lights/atlas.h"
#include "src/shadows/volume.h"

namespace sunfit::shadows {

inline Vector positionOf(const sunfit_light& light) {
    return {light.position[0], light.position[1], light.position[2]};
}

class Sight {
public:
    /// The camera has passed describeFrame(), which gave `lookup`.
    Sight(const sunfit_camera& camera, const glsl::SunfitLookup& lookup);

    /// All but the tiles, and with an edge that has no margin yet. Throws Misuse, which names `index`.
    glsl::SunfitLight describe(const sunfit_light& light, size_t index) const;
    TileRequest requestOf(const sunfit_light& light, const glsl::SunfitLight& described) const;

private:
    bool seesFace(const glsl::SunfitLightLens& lens, uint32_t face) const;

    Volume frustum_;
    glsl::vec2 pixelWidth_;
};

}  // namespace sunfit::shadows
