// The baselines' fits, made on the CPU from the camera and the meshes' boxes.
#pragma once

#include "renderer/camera.h"
#include "renderer/model.h"

namespace sunfit::bench {

/// Light space has the world's origin and units, with Z toward the sun.
glm::dmat3 lightFromWorldOf(const glm::dvec3& towardSun);

/// The box around `box` after an affine map.
scene::Box transformed(const glm::dmat4& matrix, const scene::Box& box);

struct FitInputs {
    const renderer::Model& model;
    const scene::View& view;
    const renderer::Camera& camera;
    glm::dmat3 lightFromWorld;
    uint32_t resolution = 0;
};

/// The practical split scheme (Zhang et al., "Parallel-Split Shadow Maps"): `logWeight` of the logarithmic split and
/// the rest of the uniform one, at `share` of the way from the near distance to the far one.
double splitMeters(double nearMeters, double farMeters, double share, double logWeight);

/// Light-space boxes as wide as a sphere around each slice, nearest first, on whole texels of a grid fixed in the
/// world. Empty if the camera faces nothing.
std::vector<scene::Box> fitClassic(const FitInputs& inputs, uint32_t cascadeCount, double logWeight);

/// One light-space box around the boxes of the meshes in view, or none.
std::vector<scene::Box> fitSingle(const FitInputs& inputs);

}  // namespace sunfit::bench
