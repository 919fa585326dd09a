// A lightmap's texels as points on surfaces, and its borders.
#pragma once

#include <span>

#include "scene/pose.h"

namespace sunfit::renderer {

/// The surface under a texel's centre, in world space.
struct LightmapTexel {
    glm::dvec3 position;
    glm::vec3 normal;  ///< Of the triangle's front.
    uint32_t index;    ///< Row by row from the top, where V is zero.
};

/// The second set, else the first; empty if the mesh has neither.
const std::vector<glm::vec2>& lightmapUvsOf(const scene::Mesh& mesh);

/// Each texel whose centre the instances' triangles cover, once: where they overlap, the first has it.
std::vector<LightmapTexel> lightmapTexelsOf(const scene::Scene& scene, const scene::Pose& pose,
                                            std::span<const uint32_t> instances, glm::uvec2 size);

/// Spreads the covered texels' values outward, so that filtering at a chart's edge reads nothing foreign.
void dilate(std::span<uint8_t> values, glm::uvec2 size, std::span<const LightmapTexel> covered);

}  // namespace sunfit::renderer
