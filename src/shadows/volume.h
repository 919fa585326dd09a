// Convex volumes, for the culling that the CPU does.
#pragma once

#include <sunfit/sunfit.h>

#include <vector>

#include "src/shadows/math.h"

namespace sunfit::shadows {

struct Box {
    Vector low{kLargestNumber, kLargestNumber, kLargestNumber};
    Vector high{-kLargestNumber, -kLargestNumber, -kLargestNumber};

    void grow(const Vector& point) { grow({point, point}); }
    void grow(const Box& box);
    Vector center() const { return (low + high) * 0.5; }
    Vector halfSize() const { return (high - low) * 0.5; }
};

struct Plane {
    Vector inward;  ///< Unit length, or zero for a far plane at infinity.
    double offset = 0;
};

/// With no plane, all of space.
struct Volume {
    Vector origin;  ///< From which the planes count.
    std::vector<Plane> planes;
};

/// May be true of a box that only comes near an edge.
bool touches(const Volume& volume, const Box& box);
bool holds(const Volume& volume, const Box& box);

/// The camera has passed describeFrame().
Volume frustumOf(const sunfit_camera& camera);

/// All that lies toward the sun from `volume`, widened by `marginMeters`.
Volume sweptToward(const Vector& towardSun, const Volume& volume, double marginMeters);

}  // namespace sunfit::shadows
