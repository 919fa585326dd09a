// A view as matrices. "Relative" is world space with the camera at zero: single precision holds there, wherever it is.
#pragma once

#include "renderer/settings.h"
#include "scene/view.h"

namespace sunfit::renderer {

struct Camera {
    /// An orthographic camera cannot see to infinity, so its far plane then lies just behind `sceneBounds`.
    Camera(const scene::View& view, const Settings& settings, const scene::Box& sceneBounds);

    /// The least and greatest view distance in a world-space box.
    glm::dvec2 distanceRange(const scene::Box& box) const;
    /// False only where all of the box is outside the frustum.
    bool maySee(const scene::Box& box) const;
    float backgroundDepth() const { return declared.reversed_depth ? 0.0F : 1.0F; }

    glm::dvec3 eye;
    glm::dmat3 worldFromAxes;  ///< Right, up and back.
    glm::dmat4 clipFromRelative;
    /// The same camera, as sunfit is told it.
    sunfit_camera declared;

private:
    std::array<glm::dvec4, 6> planes_;  ///< In relative space, positive inside.
};

}  // namespace sunfit::renderer
