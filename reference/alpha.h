// Where a cut-out surface exists.
#pragma once

#include "scene/scene.h"

namespace sunfit::reference {

/// Whether alpha reaches the material's `solidAlpha()` on a triangle, at the given weights of its three corners.
bool surfaceExists(const scene::Scene& scene, const scene::Mesh& mesh, uint32_t triangle, const glm::dvec3& weights);

}  // namespace sunfit::reference
