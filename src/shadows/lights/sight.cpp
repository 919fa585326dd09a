#include "src/shadows/lights/sight.h"

#include <numbers>

#include "src/shadows/misuse.h"

namespace sunfit::shadows {
namespace {

constexpr double kDegree = std::numbers::pi / 180;
// One face stretches a wider cone's rim too far, so such a cone gets the faces of a cube.
constexpr double kWidestNarrowCone = 55 * kDegree;
// A cone reaches the corners of the face behind it only from here on.
constexpr double kLeastBackwardCone = 125 * kDegree;
constexpr double kLeastEdgeTangent = 1e-3;

void validate(const sunfit_light& light, size_t index) {
    const auto holds = [&](bool condition, const char* otherwise) {
        require(condition, "lights[", index, "].", otherwise);
    };
    holds(allFinite(light.position, 3), "position is not finite");
    holds(light.range >= 1 / kLargestNumber && light.range <= kLargestNumber, "range must be finite and above zero");
    holds(light.clearance >= 0 && light.clearance < light.range, "clearance must be from zero to below the range");
    holds(light.cone_radians >= 0 && light.cone_radians <= std::numbers::pi_v<float>,
          "cone_radians must be from zero to pi");
    const double axisLength = length({light.direction[0], light.direction[1], light.direction[2]});
    holds(light.cone_radians == 0 || (axisLength > 0 && std::isfinite(axisLength)),
          "direction must be finite and not zero");
}

}  // namespace

Sight::Sight(const sunfit_camera& camera, const glsl::SunfitLookup& lookup)
    : frustum_(frustumOf(camera)), pixelWidth_(lookup.pixelWidth) {}

glsl::SunfitLight Sight::describe(const sunfit_light& light, size_t index) const {
    validate(light, index);
    const bool spot = light.cone_radians > 0;
    const bool narrow = spot && light.cone_radians <= kWidestNarrowCone;
    const Vector axisZ =
        spot ? normalized({light.direction[0], light.direction[1], light.direction[2]}) : Vector{0, 0, 1};
    const Vector axisX = normalized(cross(std::abs(axisZ.y) < 0.999 ? Vector{0, 1, 0} : Vector{0, 0, 1}, axisZ));
    const double edgeTangent = narrow ? std::max(std::tan(double{light.cone_radians}), kLeastEdgeTangent) : 1;
    return {.lens = {.position = toVec3(positionOf(light) - frustum_.origin),
                     .range = light.range,
                     .axisX = toVec3(axisX),
                     .clearance = light.clearance > 0 ? light.clearance : light.range / 4096,
                     .axisY = toVec3(cross(axisZ, axisX)),
                     .edgeTangent = static_cast<float>(edgeTangent),
                     .axisZ = toVec3(axisZ)},
            .narrow = narrow ? 1U : 0U};
}

/// False only where one plane has the light's sphere, or the face's pyramid, wholly outside.
bool Sight::seesFace(const glsl::SunfitLightLens& lens, uint32_t face) const {
    const std::array axes{toVector(lens.axisZ), toVector(lens.axisX), toVector(lens.axisY)};
    const uint32_t axis = face / 2;
    return std::ranges::all_of(frustum_.planes, [&](const Plane& plane) {
        const double along = (face % 2 == 0 ? 1 : -1) * dot(plane.inward, axes[axis]);
        const double across =
            std::abs(dot(plane.inward, axes[(axis + 1) % 3])) + std::abs(dot(plane.inward, axes[(axis + 2) % 3]));
        const double reach = lens.range * std::clamp(along + lens.edgeTangent * across, 0.0, 1.0);
        return dot(plane.inward, toVector(lens.position)) + plane.offset + reach >= 0;
    });
}

TileRequest Sight::requestOf(const sunfit_light& light, const glsl::SunfitLight& described) const {
    const glsl::SunfitLightLens& lens = described.lens;
    const bool backward = light.cone_radians == 0 || light.cone_radians > kLeastBackwardCone;
    TileRequest request;
    for (uint32_t face = 0; face < (described.narrow != 0 ? 1 : glsl::kSunfitLightFaces); ++face) {
        if ((face != 1 || backward) && seesFace(lens, face)) request.faces |= 1U << face;
    }
    // The pixels across the sphere around what it lights. They go by distance, not depth, so turning changes nothing.
    const double halfRange = 0.5 * lens.range;
    const Vector middle = toVector(lens.position) + toVector(lens.axisZ) * (described.narrow != 0 ? halfRange : 0);
    const double pixelMeters = std::abs(pixelWidth_[0] + pixelWidth_[1] * std::max(length(middle), halfRange));
    request.texels = 2 * lens.edgeTangent * lens.range / pixelMeters;
    return request;
}

}  // namespace sunfit::shadows
