// The sun's visibility over a lightmap, from maps that are fitted to its texels with no camera.
#pragma once

#include "renderer/headless.h"
#include "renderer/lightmap.h"

namespace sunfit::renderer {

struct BakeSettings {
    glm::uvec2 size{1024};
    std::optional<glm::dvec3> towardSun;  ///< Unit length.
    double sunDegrees = 0.53;             ///< The diameter; zero is a hard sun.
    std::optional<double> seconds;
    /// Optional; gets the share that is done.
    std::function<void(double)> onProgress;
};

/// One byte a texel, as in a mask, with dilated borders and 255 beyond them. `texels` are of the scene at
/// `settings.seconds`. Failures throw std::runtime_error.
std::vector<uint8_t> bakeLightmap(Headless& headless, const scene::Scene& scene, std::vector<LightmapTexel> texels,
                                  const BakeSettings& settings);

}  // namespace sunfit::renderer
