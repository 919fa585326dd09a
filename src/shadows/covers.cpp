#include "src/shadows/covers.h"

#include <numeric>

#include "src/shadows/misuse.h"

namespace sunfit::shadows {
namespace {

// Boxes are cut into about this many pieces in all, and at least one each.
constexpr double kWantedBoxPieces = 2048;
constexpr double kMostCutsPerEdge = 16;
constexpr int kFrustumCells = 4;
constexpr int kFrustumSlices = 16;

Vector lowOf(const sunfit_box& box) { return {box.min[0], box.min[1], box.min[2]}; }
Vector sizeOf(const sunfit_box& box) { return Vector{box.max[0], box.max[1], box.max[2]} - lowOf(box); }

std::span<const sunfit_box> checkedBoxes(const sunfit_frame& frame) {
    if (frame.cover_box_count > SUNFIT_MAX_COVER_BOXES) {
        fail(SUNFIT_LIMIT_EXCEEDED, "cover_box_count is ", frame.cover_box_count, "; the most is ",
             SUNFIT_MAX_COVER_BOXES);
    }
    require(frame.cover_box_count == 0 || frame.cover_boxes != nullptr, "cover_boxes is null");
    const std::span boxes(frame.cover_boxes, frame.cover_box_count);
    for (const sunfit_box& box : boxes) {
        const Vector size = sizeOf(box);
        require(allFinite(box.min, 3) && allFinite(box.max, 3) && std::min({size.x, size.y, size.z}) >= 0,
                "one of cover_boxes is not finite, or has its min above its max");
    }
    return boxes;
}

class Cutter {
public:
    Cutter(glsl::Frame& constants, double maxDistance)
        : constants_(constants), maxDistance_(maxDistance), nearDistance_(distanceOf(pointAt(0, 0, 1))) {}

    void addBox(const Vector& low, const Vector& size, double mostPieces);
    void addFrustum(double from, double to);
    std::vector<glsl::Cover> finish();

private:
    bool perspective() const { return constants_.camera.perspective != 0; }
    double distanceOf(const Vector& point) const { return dot(toVector(constants_.lookup.viewDistance), point); }
    Vector pointAt(double x, double y, double nearness) const;
    Vector pointAtDistance(double x, double y, double distance) const;
    void add(const Vector& center, const std::array<Vector, 3>& edges);

    glsl::Frame& constants_;
    double maxDistance_;
    double nearDistance_;
    std::vector<glsl::Cover> covers_;
};

Vector Cutter::pointAt(double x, double y, double nearness) const {
    const glsl::vec4* columns = constants_.camera.positionFromPixel;
    const Vector sum =
        toVector(columns[0]) * x + toVector(columns[1]) * y + toVector(columns[2]) * nearness + toVector(columns[3]);
    return sum * (1 / (columns[0][3] * x + columns[1][3] * y + columns[2][3] * nearness + columns[3][3]));
}

Vector Cutter::pointAtDistance(double x, double y, double distance) const {
    const Vector near = pointAt(x, y, 1);
    const Vector ray = perspective() ? near : toVector(constants_.lookup.viewDistance);
    return near + ray * ((distance - distanceOf(near)) / distanceOf(ray));
}

void Cutter::add(const Vector& center, const std::array<Vector, 3>& edges) {
    double reach = 0;
    double size = 0;
    for (const Vector& edge : edges) {
        reach += std::abs(distanceOf(edge));
        size += length(edge);
    }
    if (distanceOf(center) - reach > maxDistance_) return;
    const auto clamped = [&](double distance) {
        return static_cast<float>(perspective() ? std::max(distance, nearDistance_) : distance);
    };
    glsl::vec2& distances = constants_.coverDistances;
    distances = {std::min(distances[0], clamped(distanceOf(center) - reach)),
                 std::max(distances[1], clamped(distanceOf(center) + reach))};

    const double pixelWidth =
        constants_.lookup.pixelWidth[0] + constants_.lookup.pixelWidth[1] * std::max(length(center), size);
    const double weight = (std::pow(size / pixelWidth, 2) + 1e-6) * std::pow(pixelWidth, -glsl::kDetailExponent);
    covers_.push_back({toVec4(center, weight), {toVec4(edges[0]), toVec4(edges[1]), toVec4(edges[2])}});
}

void Cutter::addBox(const Vector& low, const Vector& size, double mostPieces) {
    const double longest = std::max({size.x, size.y, size.z, 1e-30});
    const auto countsFor = [&](double cuts) {
        const auto along = [&](double edge) { return std::max(std::ceil(edge / longest * cuts), 1.0); };
        return Vector{along(size.x), along(size.y), along(size.z)};
    };
    Vector counts = countsFor(kMostCutsPerEdge);
    for (double cuts = kMostCutsPerEdge; counts.x * counts.y * counts.z > std::max(mostPieces, 1.0);)
        counts = countsFor(--cuts);

    const Vector half{0.5 * size.x / counts.x, 0.5 * size.y / counts.y, 0.5 * size.z / counts.z};
    const auto across = static_cast<int>(counts.x);
    const auto up = static_cast<int>(counts.y);
    for (int i = 0; i < across * up * static_cast<int>(counts.z); ++i) {
        const std::array<int, 3> cell = {i % across, i / across % up, i / (across * up)};
        add(low + Vector{half.x * (2 * cell[0] + 1), half.y * (2 * cell[1] + 1), half.z * (2 * cell[2] + 1)},
            {Vector{half.x, 0, 0}, Vector{0, half.y, 0}, Vector{0, 0, half.z}});
    }
}

void Cutter::addFrustum(double from, double to) {
    from = from == 0 && !perspective() ? nearDistance_ : std::max(from, nearDistance_);
    to = std::min(to, maxDistance_);
    if (to <= from) return;
    const auto sliceStart = [&](int slice) {
        const double share = static_cast<double>(slice) / kFrustumSlices;
        return perspective() ? from * std::pow(to / from, share) : std::lerp(from, to, share);
    };
    const double halfWidth = 0.5 * constants_.camera.viewport[2] / kFrustumCells;
    const double halfHeight = 0.5 * constants_.camera.viewport[3] / kFrustumCells;
    for (int i = 0; i < kFrustumCells * kFrustumCells * kFrustumSlices; ++i) {
        const std::array<int, 3> cell = {i % kFrustumCells, i / kFrustumCells % kFrustumCells,
                                         i / (kFrustumCells * kFrustumCells)};
        const double x = halfWidth * (2 * cell[0] + 1);
        const double y = halfHeight * (2 * cell[1] + 1);
        const double end = sliceStart(cell[2] + 1);
        const Vector near = pointAtDistance(x, y, sliceStart(cell[2]));
        const Vector far = pointAtDistance(x, y, end);
        // The cell is widest at its far end.
        add((near + far) * 0.5, {pointAtDistance(x + halfWidth, y, end) - far,
                                 pointAtDistance(x, y + halfHeight, end) - far, (far - near) * 0.5});
    }
}

std::vector<glsl::Cover> Cutter::finish() {
    // The plan looks at the first pieces only, so those are taken from all over.
    const size_t count = covers_.size();
    size_t stride = count * 618 / 1000 + 1;
    while (std::gcd(stride, std::max<size_t>(count, 1)) != 1) ++stride;
    std::vector<glsl::Cover> shuffled(count);
    double total = 0;
    for (size_t i = 0; i < count; ++i) {
        shuffled[i] = covers_[i * stride % count];
        if (i < glsl::kMaxCells) total += shuffled[i].center[3];
    }
    for (glsl::Cover& cover : shuffled) cover.center[3] = static_cast<float>(cover.center[3] / total);
    constants_.coverCount = static_cast<uint32_t>(count);
    return shuffled;
}

}  // namespace

std::vector<glsl::Cover> cutCovers(const sunfit_frame& frame, double maxDistance, glsl::Frame& constants) {
    const std::span<const sunfit_box> boxes = checkedBoxes(frame);
    require(allFinite(frame.cover_distances, 2) && frame.cover_distances[0] <= frame.cover_distances[1],
            "cover_distances must be finite, the nearer first");
    if (constants.lookup.towardSun == glsl::vec4{}) return {};

    Cutter cutter(constants, maxDistance);
    const Vector eye = Matrix::from(frame.camera.world_from_view).column(3);
    for (const sunfit_box& box : boxes)
        cutter.addBox(lowOf(box) - eye, sizeOf(box), kWantedBoxPieces / static_cast<double>(boxes.size()));
    if (frame.cover_distances[0] < frame.cover_distances[1])
        cutter.addFrustum(frame.cover_distances[0], frame.cover_distances[1]);
    return cutter.finish();
}

sunfit_frame withoutCamera(const sunfit_frame& frame, uint32_t resolution) {
    double meters = 1e-9;
    for (const sunfit_box& box : checkedBoxes(frame)) meters = std::max(meters, length(sizeOf(box)));
    require(frame.cover_box_count > 0, "depth.view is null, and there are no cover_boxes to fit to");
    require(frame.cover_distances[1] == 0, "cover_distances needs a camera and its depth");

    // One orthographic pixel, far finer than a texel, so that lookups are lifted by next to nothing.
    const auto clipPerMeter = static_cast<float>(8.0 * resolution / meters);
    const double* given = frame.camera.world_from_view;
    sunfit_frame result = frame;
    result.camera = {.world_from_view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, given[12], given[13], given[14], 1},
                     .clip_from_view = {clipPerMeter, 0, 0, 0, 0, clipPerMeter, 0, 0, 0, 0,
                                        static_cast<float>(1 / meters), 0, 0, 0, 0, 1},
                     .reversed_depth = true,
                     .viewport = {0, 0, 1, 1}};
    return result;
}

}  // namespace sunfit::shadows
