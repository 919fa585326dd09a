// Single rays against a posed scene. Positions are relative to an origin near them, in the world's axes.
#pragma once

#include "reference/geometry.h"

namespace sunfit::reference {

/// The points `origin + t * direction` for `t` from `near` to `far`.
struct Ray {
    glm::dvec3 origin{0};
    glm::dvec3 direction{0, 0, -1};
    double near = 0;
    double far = std::numeric_limits<double>::infinity();
};

struct TriangleId {
    uint32_t placement = scene::kNone;
    uint32_t triangle = scene::kNone;

    bool operator==(const TriangleId&) const = default;
};

struct Hit {
    TriangleId id;
    double t = 0;
    glm::dvec3 position{0};
    glm::dvec3 normal{0};       ///< The triangle's own, of unit length, turned against the ray.
    double roundingMeters = 0;  ///< How far single precision can misplace `position` along `normal`.
};

/// Safe to call from many threads.
class RayCaster {
public:
    RayCaster(const Geometry& geometry, const glm::dvec3& worldOrigin);

    /// The nearest surface that a camera sees: it looks through cut-outs and the backs of single-sided triangles.
    std::optional<Hit> firstVisible(const Ray& ray) const;

    /// Whether either side of any surface lies along `direction` from the hit, which must face that way.
    bool blocked(const Hit& from, const glm::dvec3& direction) const;

private:
    Hit refine(const Ray& ray, const RTCRayHit& found) const;

    const Geometry& geometry_;
    glm::dvec3 worldOrigin_;
    EmbreeScene tree_;
};

}  // namespace sunfit::reference
