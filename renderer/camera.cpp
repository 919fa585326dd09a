#include "renderer/camera.h"

#include <algorithm>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace sunfit::renderer {
namespace {

/// Clip Y points down the picture, and depth runs from 1 at the near plane to 0 at the far one.
glm::dmat4 reversedProjection(const scene::View& view, double aspect, double farMeters) {
    const double nearMeters = view.nearMeters;
    glm::dmat4 clipFromView(0);
    if (view.orthoHeightMeters) {
        clipFromView[1][1] = -2 / *view.orthoHeightMeters;
        clipFromView[2][2] = 1 / (farMeters - nearMeters);
        clipFromView[3][2] = farMeters / (farMeters - nearMeters);
        clipFromView[3][3] = 1;
    } else {
        clipFromView[1][1] = -1 / std::tan(glm::radians(view.fovDegrees) / 2);
        clipFromView[2][2] = nearMeters / (farMeters - nearMeters);
        clipFromView[3][2] = nearMeters / (1 - nearMeters / farMeters);
        clipFromView[2][3] = -1;
    }
    clipFromView[0][0] = -clipFromView[1][1] / aspect;
    return clipFromView;
}

glm::dmat4 projection(const scene::View& view, const Settings& settings, double farMeters) {
    const glm::dvec2 size(settings.width, settings.height);
    glm::dmat4 adjustment = glm::translate(glm::dmat4(1), glm::dvec3(2.0 * settings.jitterPixels / size, 0));
    if (!settings.reversedDepth) {
        adjustment[2][2] = -1;
        adjustment[3][2] = 1;
    }
    return adjustment * reversedProjection(view, size.x / size.y, farMeters);
}

/// The greatest value of `dot(direction, point - origin)` in the box.
double reachAlong(const glm::dvec3& direction, const scene::Box& box, const glm::dvec3& origin) {
    return glm::dot(direction, glm::mix(box.min, box.max, glm::greaterThan(direction, glm::dvec3(0))) - origin);
}

}  // namespace

Camera::Camera(const scene::View& view, const Settings& settings, const scene::Box& sceneBounds)
    : eye(view.eye),
      worldFromAxes(scene::worldFromCameraAxes(view)),
      declared{.reversed_depth = settings.reversedDepth,
               .depth_precision = settings.depthPrecision,
               .viewport = {settings.marginBefore.x, settings.marginBefore.y, settings.width, settings.height}} {
    double farMeters = view.farMeters;
    if (view.orthoHeightMeters && std::isinf(static_cast<float>(farMeters))) {
        const double depthMeters = sceneBounds.empty() ? 0 : distanceRange(sceneBounds).y - view.nearMeters;
        farMeters = view.nearMeters + 1.01 * std::max(depthMeters, *view.orthoHeightMeters);
    }
    // Rounded here, so that the picture is drawn with the very matrix that sunfit is told.
    const glm::mat4 clipFromView(projection(view, settings, farMeters));
    clipFromRelative = glm::dmat4(clipFromView) * glm::dmat4(glm::transpose(worldFromAxes));
    const glm::dmat4 worldFromView = glm::translate(glm::dmat4(1), eye) * glm::dmat4(worldFromAxes);
    std::copy_n(glm::value_ptr(worldFromView), 16, declared.world_from_view);
    std::copy_n(glm::value_ptr(clipFromView), 16, declared.clip_from_view);

    const glm::dmat4 rows = glm::transpose(clipFromRelative);
    planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2], rows[3] - rows[2]};
}

glm::dvec2 Camera::distanceRange(const scene::Box& box) const {
    return {-reachAlong(worldFromAxes[2], box, eye), reachAlong(-worldFromAxes[2], box, eye)};
}

bool Camera::maySee(const scene::Box& box) const {
    return std::all_of(planes_.begin(), planes_.end(),
                       [&](const glm::dvec4& plane) { return reachAlong(glm::dvec3(plane), box, eye) + plane.w >= 0; });
}

}  // namespace sunfit::renderer
