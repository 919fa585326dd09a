// The ray-traced answer to whether the sun reaches a point that no camera need see.
#pragma once

#include <memory>

#include "scene/pose.h"

namespace sunfit::reference {

class Geometry;
class RayCaster;

class PointTracer {
public:
    /// Keeps a reference to `scene`, but none to `pose`. Rays are most exact near the world's origin.
    PointTracer(const scene::Scene& scene, const scene::Pose& pose);
    PointTracer(scene::Scene&& scene, const scene::Pose& pose) = delete;

    /// A point on a surface must be lifted off it.
    bool lit(const glm::dvec3& point, const glm::dvec3& towardSun) const;

    /// Of the light that even fog scatters back to `eye` from the first `meters` along a unit direction, the share that
    /// the sun reaches. `meters` may be infinite.
    double litShareOfFog(const glm::dvec3& eye, const glm::dvec3& direction, double meters, double fogPerMeter,
                         const glm::dvec3& towardSun) const;

private:
    std::shared_ptr<const Geometry> geometry_;
    std::shared_ptr<const RayCaster> caster_;
};

}  // namespace sunfit::reference
