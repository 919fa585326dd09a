// Convex volumes, for the culling that the CPU does.
#pragma once

#include <sunfit/sunfit.h>

#include <vector>

#include "src/shadows/math.h"

namespace sunfit::shadows {

struct Plane {
    Vector inward;  ///< Unit length, or zero for a far plane at infinity.
    double offset = 0;
};

/// With no plane, all of space.
struct Volume {
    Vector origin;  ///< From which the planes count.
    std::vector<Plane> planes;
};

/// The camera has passed describeFrame().
Volume frustumOf(const sunfit_camera& camera);

/// All that lies toward the sun from `volume`, widened by `marginMeters`.
Volume sweptToward(const Vector& towardSun, const Volume& volume, double marginMeters);

}  // namespace sunfit::shadows
