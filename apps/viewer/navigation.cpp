#include "apps/viewer/navigation.h"

#include <algorithm>

namespace sunfit::viewer {
namespace {

/// Short of the poles, where the azimuth is lost.
constexpr double kSteepestDegrees = 89.9;

glm::dvec3 turned(const glm::dvec3& vector, const glm::dvec2& byDegrees) {
    glm::dvec2 degrees = degreesOf(vector) + byDegrees;
    degrees.y = std::clamp(degrees.y, -kSteepestDegrees, kSteepestDegrees);
    return glm::length(vector) * directionOf(degrees);
}

}  // namespace

glm::dvec2 degreesOf(const glm::dvec3& direction) {
    return glm::degrees(glm::dvec2(std::atan2(direction.x, direction.z),
                                   std::atan2(direction.y, std::hypot(direction.x, direction.z))));
}

glm::dvec3 directionOf(const glm::dvec2& degrees) {
    const glm::dvec2 sine = glm::sin(glm::radians(degrees));
    const glm::dvec2 cosine = glm::cos(glm::radians(degrees));
    return {sine.x * cosine.y, sine.y, cosine.x * cosine.y};
}

void orbit(scene::View& view, const glm::dvec2& degrees) {
    view.eye = view.target + turned(view.eye - view.target, degrees);
    view.up = scene::View().up;
}

void lookAround(scene::View& view, const glm::dvec2& degrees) {
    view.target = view.eye - turned(view.eye - view.target, degrees);
    view.up = scene::View().up;
}

void travel(scene::View& view, const glm::dvec3& meters) {
    const glm::dvec3 step = scene::worldFromCameraAxes(view) * meters;
    view.eye += step;
    view.target += step;
}

void zoom(scene::View& view, double factor) {
    if (view.orthoHeightMeters) {
        *view.orthoHeightMeters *= factor;
        return;
    }
    const glm::dvec3 back = glm::normalize(view.eye - view.target);
    const double closestMeters = 4 * view.nearMeters;
    view.eye = view.target + factor * (view.eye - view.target);
    if (targetMeters(view) < closestMeters) view.target = view.eye - closestMeters * back;
}

void turnSun(scene::View& view, const glm::dvec2& degrees) {
    if (view.towardSun) view.towardSun = glm::normalize(turned(*view.towardSun, degrees));
}

double heightMetersAt(const scene::View& view, double distanceMeters) {
    return view.orthoHeightMeters.value_or(2 * distanceMeters * std::tan(glm::radians(view.fovDegrees) / 2));
}

}  // namespace sunfit::viewer
