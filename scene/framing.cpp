#include "scene/framing.h"

#include "scene/finite.h"

namespace sunfit::scene {
namespace {

/// A step this much smaller than a position's coordinates still has a precise direction in double precision.
constexpr double kSmallestRelativeStep = 1e-8;

std::optional<glm::dvec3> unitAxis(const glm::dmat4& worldFromNode, int axis) {
    const glm::dvec3 direction = glm::normalize(glm::dvec3(worldFromNode[axis]));
    return isFinite(direction) ? std::optional(direction) : std::nullopt;
}

std::optional<View> viewThrough(const Camera& camera, const glm::dmat4& worldFromCamera) {
    const std::optional<glm::dvec3> up = unitAxis(worldFromCamera, 1);
    const std::optional<glm::dvec3> back = unitAxis(worldFromCamera, 2);
    if (!up || !back) return {};
    View view = lensOf(camera);
    view.eye = worldFromCamera[3];
    view.target = view.eye - *back * std::max(1.0, glm::length(view.eye) * kSmallestRelativeStep);
    view.up = *up;
    return view;
}

View viewAround(Box bounds, double aspect) {
    if (bounds.empty()) bounds.grow(glm::dvec3(0));
    const glm::dvec3 center = (bounds.min + bounds.max) / 2.0;
    double radiusMeters = glm::distance(center, bounds.max);
    if (radiusMeters < 1e-30) radiusMeters = 1;
    radiusMeters = std::max(radiusMeters, glm::length(center) * kSmallestRelativeStep);

    const glm::dvec3 back = glm::normalize(glm::dvec3(0, 1, 2));
    View view{.eye = back};
    const glm::dmat3 cameraFromWorld = glm::transpose(worldFromCameraAxes(view));
    constexpr double kFilledShare = 0.9;
    const glm::dvec2 widestSlope = kFilledShare * std::tan(glm::radians(view.fovDegrees) / 2) * glm::dvec2(aspect, 1);
    double distanceMeters = 0;
    for (int i = 0; i < 8; ++i) {
        const glm::dvec3 corner = cameraFromWorld * (bounds.corner(i) - center);
        const glm::dvec2 depthToFit = glm::abs(glm::dvec2(corner)) / widestSlope;
        distanceMeters = std::max(distanceMeters, corner.z + std::max({depthToFit.x, depthToFit.y, radiusMeters / 4}));
    }
    view.target = center;
    view.eye = center + back * distanceMeters;
    view.nearMeters = std::min(view.nearMeters, radiusMeters / 100);
    return view;
}

}  // namespace

View defaultView(const Scene& scene, const Pose& pose, double aspect) {
    std::optional<View> view;
    if (scene.camera) view = viewThrough(*scene.camera, pose.worldFromNode[scene.camera->node]);
    if (!view) view = viewAround(sceneBounds(scene, pose), aspect);
    if (scene.sun) view->towardSun = unitAxis(pose.worldFromNode[scene.sun->node], 2);
    if (scene.secondSun) view->towardSecondSun = unitAxis(pose.worldFromNode[scene.secondSun->node], 2);
    // From the side and a little in front: faces toward the camera are lit, and shadows fall where it sees them.
    if (!view->towardSun) view->towardSun = glm::normalize(glm::dvec3(-0.6, 0.7, 0.35));
    return *view;
}

}  // namespace sunfit::scene
