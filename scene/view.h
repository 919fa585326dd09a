// One frame's camera, sun and time.
#pragma once

#include "scene/scene.h"

namespace sunfit::scene {

struct View {
    std::string name;
    glm::dvec3 eye{0, 0, 1};
    glm::dvec3 target{0};
    glm::dvec3 up{0, 1, 0};
    double fovDegrees = 50;  ///< Vertical.
    std::optional<double> orthoHeightMeters;
    double nearMeters = 0.1;
    double farMeters = std::numeric_limits<double>::infinity();
    std::optional<glm::dvec3> towardSun;  ///< Unit length.
    std::optional<double> seconds;
    std::optional<glm::dvec3> towardSecondSun;  ///< Unit length. It lights colour pictures alone.
};

/// A view with the camera's projection, and the defaults for all else.
inline View lensOf(const Camera& camera) {
    return {.fovDegrees = camera.fovDegrees,
            .orthoHeightMeters = camera.orthoHeightMeters,
            .nearMeters = camera.nearMeters,
            .farMeters = camera.farMeters};
}

/// The camera's axes as columns: right, up, and back (it looks along -Z). Looking along `up`, the picture's top is
/// the world's -Z when looking down and +Z when looking up.
glm::dmat3 worldFromCameraAxes(const View& view);

}  // namespace sunfit::scene
