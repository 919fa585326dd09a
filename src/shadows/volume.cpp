#include "src/shadows/volume.h"

#include <algorithm>

namespace sunfit::shadows {
namespace {

/// Whether each plane has the box's innermost corner inside it or, with a `side` of -1, its outermost.
bool cornersAreInside(const Volume& volume, const Box& box, double side) {
    const Vector center = box.center() - volume.origin;
    const Vector reach = box.halfSize() * side;
    return std::ranges::all_of(volume.planes, [&](const Plane& plane) {
        return dot(plane.inward, center) + plane.offset + dot(magnitudes(plane.inward), reach) >= 0;
    });
}

}  // namespace

void Box::grow(const Box& box) {
    low = {std::min(low.x, box.low.x), std::min(low.y, box.low.y), std::min(low.z, box.low.z)};
    high = {std::max(high.x, box.high.x), std::max(high.y, box.high.y), std::max(high.z, box.high.z)};
}

bool touches(const Volume& volume, const Box& box) { return cornersAreInside(volume, box, 1); }

bool holds(const Volume& volume, const Box& box) { return cornersAreInside(volume, box, -1); }

Volume frustumOf(const sunfit_camera& camera) {
    Matrix relativeFromView = Matrix::from(camera.world_from_view);
    Volume frustum{relativeFromView.column(3), std::vector<Plane>(6)};
    for (size_t row = 0; row < 3; ++row) relativeFromView.at(row, 3) = 0;
    const Matrix clip = Matrix::from(camera.clip_from_view) * inverse(relativeFromView).value_or(Matrix{});
    for (size_t side = 0; side < frustum.planes.size(); ++side) {
        // -W <= X, Y <= W, and 0 <= Z <= W.
        const auto term = [&](size_t column) {
            return (side == 4 ? 0 : clip.at(3, column)) + (side % 2 == 0 ? 1 : -1) * clip.at(side / 2, column);
        };
        const Vector inward{term(0), term(1), term(2)};
        if (length(inward) > 0) frustum.planes[side] = {normalized(inward), term(3) / length(inward)};
    }
    return frustum;
}

/// A plane that the sweep leaves stays. One that it crosses goes, and makes a plane along the sweep with each that
/// stays.
Volume sweptToward(const Vector& towardSun, const Volume& volume, double marginMeters) {
    Volume swept{volume.origin};
    for (const Plane& kept : volume.planes) {
        const double leaving = dot(kept.inward, towardSun);
        if (leaving < 0) continue;
        swept.planes.push_back({kept.inward, kept.offset + marginMeters});
        for (const Plane& crossed : volume.planes) {
            const double entering = -dot(crossed.inward, towardSun);
            const Vector inward = kept.inward * entering + crossed.inward * leaving;
            if (entering <= 0 || length(inward) < 1e-6) continue;
            const double offset = (kept.offset * entering + crossed.offset * leaving) / length(inward);
            swept.planes.push_back({normalized(inward), offset + marginMeters});
        }
    }
    return swept;
}

}  // namespace sunfit::shadows
