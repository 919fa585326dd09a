#include "reference/point_tracer.h"

#include "reference/ray_caster.h"

namespace sunfit::reference {

PointTracer::PointTracer(const scene::Scene& scene, const scene::Pose& pose)
    : geometry_(std::make_shared<Geometry>(scene, pose)),
      caster_(std::make_shared<RayCaster>(*geometry_, glm::dvec3(0))) {}

bool PointTracer::lit(const glm::dvec3& point, const glm::dvec3& towardSun) const {
    return !caster_->blocked({.position = point}, towardSun);
}

double PointTracer::litShareOfFog(const glm::dvec3& eye, const glm::dvec3& direction, double meters, double fogPerMeter,
                                  const glm::dvec3& towardSun) const {
    // Each step scatters as much as any other.
    constexpr int kSteps = 256;
    const double opacity = -std::expm1(-meters * fogPerMeter);
    double litSteps = 0;
    for (int step = 0; step < kSteps; ++step) {
        const double along = -std::log1p(-opacity * (step + 0.5) / kSteps) / fogPerMeter;
        litSteps += lit(eye + direction * along, towardSun) ? 1 : 0;
    }
    return litSteps / kSteps;
}

}  // namespace sunfit::reference
