#include "bench/fits.h"

#include <algorithm>
#include <utility>

namespace sunfit::bench {
namespace {

/// Room at a map's edge for the widest filter and for snapping.
constexpr double kBorderTexels = 5;

double withBorder(double meters, uint32_t resolution) { return meters * resolution / (resolution - 2 * kBorderTexels); }

struct Sphere {
    double centerMeters = 0;  ///< Along the view direction.
    double radiusMeters = 0;
};

/// Half the picture's width and height: at unit distance in perspective, else at any.
glm::dvec2 halfPicture(const renderer::Camera& camera) {
    return 1.0 / glm::abs(glm::dvec2(camera.declared.clip_from_view[0], camera.declared.clip_from_view[5]));
}

/// The smallest one around the frustum between two view distances.
Sphere sphereAround(const FitInputs& inputs, double fromMeters, double toMeters) {
    const double cornerAtUnitW = glm::length(halfPicture(inputs.camera));
    const double middleMeters = (fromMeters + toMeters) / 2;
    if (inputs.view.orthoHeightMeters) return {middleMeters, std::hypot(toMeters - middleMeters, cornerAtUnitW)};
    const double centerMeters = std::min(middleMeters * (1 + cornerAtUnitW * cornerAtUnitW), toMeters);
    return {centerMeters, std::hypot(toMeters - centerMeters, toMeters * cornerAtUnitW)};
}

using Polygon = std::vector<glm::dvec3>;

/// The frustum's six faces, in light space.
std::vector<Polygon> frustumFaces(const FitInputs& inputs, double farMeters) {
    const scene::Box unit{{-1, -1, inputs.view.nearMeters}, {1, 1, farMeters}};
    std::vector<Polygon> faces;
    for (const auto& corners :
         {std::array{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}}) {
        Polygon& face = faces.emplace_back();
        for (const int index : corners) {
            const glm::dvec3 corner = unit.corner(index);
            const double scale = inputs.view.orthoHeightMeters ? 1 : corner.z;
            const glm::dvec3 inView(glm::dvec2(corner) * halfPicture(inputs.camera) * scale, -corner.z);
            face.push_back(inputs.lightFromWorld * (inputs.camera.eye + inputs.camera.worldFromAxes * inView));
        }
    }
    return faces;
}

/// The part on the side of `limit` along `axis` that `side`, 1 or -1, points to.
Polygon clipped(const Polygon& polygon, int axis, double limit, double side) {
    Polygon kept;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const glm::dvec3& from = polygon[i];
        const glm::dvec3& to = polygon[(i + 1) % polygon.size()];
        const double fromInside = (from[axis] - limit) * side;
        const double toInside = (to[axis] - limit) * side;
        if (fromInside >= 0) kept.push_back(from);
        if ((fromInside >= 0) != (toInside >= 0))
            kept.push_back(glm::mix(from, to, fromInside / (fromInside - toInside)));
    }
    return kept;
}

/// A pixel reads the finest cascade over it, whatever its depth, so a cascade must reach as far from the sun as the
/// frustum does under it. Casters beyond that are culled.
double lowestUnder(const scene::Box& box, const std::vector<Polygon>& faces) {
    double lowest = box.max.z;
    for (Polygon face : faces) {
        for (const int axis : {0, 1}) face = clipped(clipped(face, axis, box.min[axis], 1), axis, box.max[axis], -1);
        for (const glm::dvec3& corner : face) lowest = std::min(lowest, corner.z);
    }
    return lowest;
}

/// From `lowest`, or the scene's bottom, up to the scene's top, with a little room at both ends.
scene::Box withDepthRange(scene::Box box, double lowest, const FitInputs& inputs) {
    const scene::Box scene = transformed(glm::dmat4(inputs.lightFromWorld), inputs.model.bounds());
    const double roomMeters = kBorderTexels * (box.max.x - box.min.x) / inputs.resolution;
    box.min.z = std::clamp(lowest, scene.min.z, scene.max.z) - roomMeters;
    box.max.z = scene.max.z + roomMeters;
    return box;
}

}  // namespace

glm::dmat3 lightFromWorldOf(const glm::dvec3& towardSun) {
    return glm::transpose(scene::worldFromCameraAxes({.eye = towardSun}));
}

scene::Box transformed(const glm::dmat4& matrix, const scene::Box& box) {
    const glm::dvec3 center = matrix * glm::dvec4((box.min + box.max) / 2.0, 1);
    glm::dvec3 reach(0);
    for (int axis = 0; axis < 3; ++axis) reach += glm::abs(glm::dvec3(matrix[axis])) * (box.max - box.min)[axis] / 2.0;
    return {center - reach, center + reach};
}

double splitMeters(double nearMeters, double farMeters, double share, double logWeight) {
    const double uniformMeters = glm::mix(nearMeters, farMeters, share);
    if (nearMeters <= 0) return uniformMeters;
    return glm::mix(uniformMeters, nearMeters * std::pow(farMeters / nearMeters, share), logWeight);
}

std::vector<scene::Box> fitClassic(const FitInputs& inputs, uint32_t cascadeCount, double logWeight) {
    if (inputs.model.bounds().empty()) return {};
    const double nearMeters = inputs.view.nearMeters;
    const double farMeters = std::min(inputs.view.farMeters, inputs.camera.distanceRange(inputs.model.bounds()).y);
    if (farMeters <= nearMeters) return {};

    const std::vector<Polygon> faces = frustumFaces(inputs, farMeters);
    std::vector<scene::Box> boxes;
    double fromMeters = nearMeters;
    for (uint32_t cascade = 1; cascade <= cascadeCount; ++cascade) {
        const double toMeters =
            splitMeters(nearMeters, farMeters, static_cast<double>(cascade) / cascadeCount, logWeight);
        const Sphere sphere = sphereAround(inputs, std::exchange(fromMeters, toMeters), toMeters);
        const double reachMeters = withBorder(sphere.radiusMeters, inputs.resolution);
        const double metersPerTexel = 2 * reachMeters / inputs.resolution;
        const glm::dvec3 centerInWorld = inputs.camera.eye - inputs.camera.worldFromAxes[2] * sphere.centerMeters;
        const glm::dvec3 center = glm::round(inputs.lightFromWorld * centerInWorld / metersPerTexel) * metersPerTexel;
        const scene::Box cube{center - reachMeters, center + reachMeters};
        boxes.push_back(withDepthRange(cube, lowestUnder(cube, faces), inputs));
    }
    return boxes;
}

std::vector<scene::Box> fitSingle(const FitInputs& inputs) {
    scene::Box box;
    for (const renderer::Placement& placement : inputs.model.placements()) {
        if (!inputs.camera.maySee(placement.bounds)) continue;
        const scene::Box inLight = transformed(glm::dmat4(inputs.lightFromWorld), placement.bounds);
        box.grow(inLight.min);
        box.grow(inLight.max);
    }
    if (box.empty() || box.min == box.max) return {};
    // A flat scene still needs a box with three sides.
    const glm::dvec3 size = glm::max(box.max - box.min, glm::distance(box.min, box.max) / 1000);
    const glm::dvec3 center = (box.min + box.max) / 2.0;
    const glm::dvec3 reach = size * withBorder(0.5, inputs.resolution);
    return {withDepthRange({center - reach, center + reach}, box.min.z, inputs)};
}

}  // namespace sunfit::bench
