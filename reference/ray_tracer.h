// The ray-traced answer to which pixels the sun lights. It shares no shadow maths with the library.
#pragma once

#include <memory>

#include "reference/truth.h"
#include "scene/pose.h"
#include "scene/view.h"

namespace sunfit::reference {

class Geometry;

class RayTracer {
public:
    /// Keeps a reference to `scene`, but none to `pose`. Throws std::runtime_error if Embree fails.
    RayTracer(const scene::Scene& scene, const scene::Pose& pose);
    RayTracer(scene::Scene&& scene, const scene::Pose& pose) = delete;

    /// Traces each pixel's centre, on all cores. The pose is the constructor's, whatever `view.seconds` says.
    ///
    /// Not scored: the sky, triangles whose own normal has a cosine below 0.1 to the sun, and pixels where a shift of
    /// 0.02 pixels in both X and Y lands on another surface: the sky, one whose depth differs by over 0.5% (of the
    /// view's height, if orthographic), or one turned by over 60 degrees. With no sun, everything but the sky is lit.
    ///
    /// With `sunDegrees`, the angular diameter of an evenly bright sun, the truth has `discShares` too.
    Truth trace(const scene::View& view, uint32_t width, uint32_t height, std::optional<double> sunDegrees = {}) const;

private:
    std::shared_ptr<const Geometry> geometry_;
};

}  // namespace sunfit::reference
