#include "reference/ray_caster.h"

#include <algorithm>

#include "reference/alpha.h"

namespace sunfit::reference {
namespace {

/// A ray's origin is rounded on its way into Embree, by an instance's inverse, and in the triangle test.
constexpr double kRelativeRounding = 2 * std::numeric_limits<float>::epsilon();

/// Decides which of Embree's hits count. Embree hands the filter a pointer to the base.
struct Query : RTCIntersectContext {
    Query(const Geometry& traced, bool seesBacks, TriangleId skipped)
        : geometry(traced), seesBackFaces(seesBacks), ignored(skipped) {
        rtcInitIntersectContext(this);
        filter = [](const RTCFilterFunctionNArguments* hits) {
            const auto& query = static_cast<const Query&>(*hits->context);
            for (unsigned lane = 0; lane < hits->N; ++lane) {
                if (hits->valid[lane] == 0) continue;
                const RTCRay ray = rtcGetRayFromRayN(hits->ray, hits->N, lane);
                if (!query.accepts(ray, rtcGetHitFromHitN(hits->hit, hits->N, lane))) hits->valid[lane] = 0;
            }
        };
    }

    /// Both arguments are in the shape's space, where a mirrored instance's front is still counter-clockwise.
    bool accepts(const RTCRay& ray, const RTCHit& hit) const {
        if (ignored == TriangleId{hit.instID[0], hit.primID}) return false;
        const Shape& shape = geometry.shapeOf(hit.instID[0]);
        if (!seesBackFaces && !geometry.scene().materials[shape.mesh->material].doubleSided) {
            const bool fromBehind = ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z > 0;
            if (fromBehind != shape.insideOut) return false;
        }
        return surfaceExists(geometry.scene(), *shape.mesh, hit.primID, {1.0 - hit.u - hit.v, hit.u, hit.v});
    }

    const Geometry& geometry;
    bool seesBackFaces;
    TriangleId ignored;
};

/// Nothing for a ray that Embree would not accept.
std::optional<RTCRay> embreeRay(const Ray& ray) {
    const double length = glm::length(ray.direction);
    // Embree's distances start at zero, but an orthographic camera's near plane can be behind it.
    const double start = std::min(ray.near, 0.0);
    const glm::vec3 origin(ray.origin + ray.direction * start);
    const glm::vec3 direction(ray.direction / length);
    if (!(glm::length(origin) + length < kGreatestMeters && length > 0 && ray.near <= ray.far)) return {};
    return RTCRay{.org_x = origin.x,
                  .org_y = origin.y,
                  .org_z = origin.z,
                  .tnear = static_cast<float>((ray.near - start) * length),
                  .dir_x = direction.x,
                  .dir_y = direction.y,
                  .dir_z = direction.z,
                  .tfar = static_cast<float>((ray.far - start) * length),
                  .mask = ~0U};
}

glm::dmat3 absolute(const glm::dmat3& matrix) {
    return {glm::abs(matrix[0]), glm::abs(matrix[1]), glm::abs(matrix[2])};
}

}  // namespace

RayCaster::RayCaster(const Geometry& geometry, const glm::dvec3& worldOrigin)
    : geometry_(geometry), worldOrigin_(worldOrigin), tree_(geometry.treeAround(worldOrigin)) {}

std::optional<Hit> RayCaster::firstVisible(const Ray& ray) const {
    const std::optional<RTCRay> cast = embreeRay(ray);
    if (!cast) return {};
    Query query(geometry_, false, {});
    RTCRayHit found{.ray = *cast, .hit = {.geomID = RTC_INVALID_GEOMETRY_ID, .instID = {RTC_INVALID_GEOMETRY_ID}}};
    rtcIntersect1(tree_.get(), &query, &found);
    if (found.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
    return refine(ray, found);
}

bool RayCaster::blocked(const Hit& from, const glm::dvec3& direction) const {
    std::optional<RTCRay> cast = embreeRay({from.position + from.normal * from.roundingMeters, direction});
    if (!cast) return false;
    Query query(geometry_, true, from.id);
    rtcOccluded1(tree_.get(), &query, &*cast);
    return cast->tfar < 0;
}

/// Embree chooses the triangle; meeting its plane again in double precision puts the point on it.
Hit RayCaster::refine(const Ray& ray, const RTCRayHit& found) const {
    Hit hit{.id = {found.hit.instID[0], found.hit.primID}};
    const Shape& shape = geometry_.shapeOf(hit.id.placement);
    const glm::dmat4& worldFromShape = geometry_.placement(hit.id.placement).worldFromShape;
    const glm::dmat3 linear(worldFromShape);
    const glm::dvec3 translation = glm::dvec3(worldFromShape[3]) - worldOrigin_;

    glm::dmat3 corners;
    glm::dvec3 reachInShape(0);
    for (int corner = 0; corner < 3; ++corner) {
        const glm::dvec3 inShape = shape.positions[shape.mesh->indices[size_t{hit.id.triangle} * 3 + corner]];
        corners[corner] = linear * inShape + translation;
        reachInShape = glm::max(reachInShape, glm::abs(inShape));
    }
    glm::dvec3 area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    // Rounding lets Embree hit a triangle that has no area, or that the ray only grazes.
    if (glm::dot(area, ray.direction) == 0) area = ray.direction;
    hit.normal = glm::normalize(glm::dot(area, ray.direction) < 0 ? area : -area);
    hit.t = glm::dot(corners[0] - ray.origin, hit.normal) / glm::dot(ray.direction, hit.normal);
    hit.position = ray.origin + ray.direction * hit.t;

    // Each rounding error is in proportion to the numbers that take part, and only its part along the normal matters.
    reachInShape += absolute(glm::inverse(linear)) * (glm::abs(hit.position) + glm::abs(translation));
    hit.roundingMeters = kRelativeRounding * glm::dot(glm::abs(hit.normal * linear), reachInShape);
    return hit;
}

}  // namespace sunfit::reference
