#include "renderer/bake.h"

#include <algorithm>
#include <bit>

#include "renderer/casters.h"
#include "renderer/shaders/blocks.h"
#include "renderer_shaders.h"
#include "scene/view.h"

namespace sunfit::renderer {
namespace {

using Batch = std::span<LightmapTexel>;

// About 16 map texels along each lightmap texel. A soft sun averages its errors away, so it gets by with 4.
constexpr uint32_t kMapResolution = 2048;
constexpr size_t kHardBatchTexels = 16384;
constexpr size_t kSoftBatchTexels = 262144;
constexpr size_t kBoxesPerBatch = 64;
constexpr double kFewestDirections = 8;
constexpr double kMostDirections = 64;
constexpr double kDirectionsPerDegree = 30;
constexpr double kDirectionsPerTexel = 6;

scene::Box boundsOf(Batch batch) {
    scene::Box box;
    for (const LightmapTexel& texel : batch) box.grow(texel.position);
    return box;
}

/// Cuts at the middle of space, not of the count, so that no batch spans the gap between two far objects.
std::vector<Batch> compactBatches(Batch all, size_t mostTexels) {
    std::vector<Batch> done;
    std::vector<Batch> open = {all};
    while (!open.empty()) {
        const Batch batch = open.back();
        open.pop_back();
        if (batch.size() <= mostTexels) {
            done.push_back(batch);
            continue;
        }
        const scene::Box box = boundsOf(batch);
        const int axis = box.longestAxis();
        const double middle = (box.min[axis] + box.max[axis]) / 2;
        const auto isLow = [&](const LightmapTexel& texel) { return texel.position[axis] < middle; };
        auto low = static_cast<size_t>(std::partition(batch.begin(), batch.end(), isLow) - batch.begin());
        if (low == 0 || low == batch.size()) low = batch.size() / 2;
        open.insert(open.end(), {batch.first(low), batch.subspan(low)});
    }
    return done;
}

/// Evenly over the sun's disc, on Vogel's spiral: the more, the more texels a penumbra can span.
std::vector<glm::dvec3> sunDirections(const BakeSettings& settings, const glm::dvec3& towardSun, Batch texels,
                                      const scene::Box& sceneBounds) {
    if (settings.sunDegrees == 0) return {towardSun};
    const double tangent = std::tan(glm::radians(settings.sunDegrees) / 2);
    const scene::Box box = boundsOf(texels);
    const double texelMeters = glm::distance(box.min, box.max) / std::sqrt(static_cast<double>(texels.size()));
    // The farthest that a caster can be: across the scene, or at its top.
    const double casterMeters = std::min(glm::distance(sceneBounds.min, sceneBounds.max),
                                         (sceneBounds.max.y - box.min.y) / std::max(towardSun.y, 1e-30));
    const double penumbraMeters = 2 * tangent * casterMeters;
    // A small sun's penumbras are mostly far narrower than that.
    const double most =
        std::clamp(std::ceil(kDirectionsPerDegree * settings.sunDegrees), 2 * kFewestDirections, kMostDirections);
    const double count = std::clamp(std::ceil(kDirectionsPerTexel * penumbraMeters / std::max(texelMeters, 1e-30)),
                                    kFewestDirections, most);

    constexpr double kGoldenAngle = 2.399963229728653;
    const glm::dmat3 axes = scene::worldFromCameraAxes({.eye = towardSun});
    std::vector<glm::dvec3> directions;
    for (int i = 0; i < count; ++i) {
        const double radius = tangent * std::sqrt((i + 0.5) / count);
        directions.push_back(axes *
                             glm::dvec3(radius * std::cos(i * kGoldenAngle), radius * std::sin(i * kGoldenAngle), 1));
    }
    return directions;
}

class Baker {
public:
    Baker(Headless& headless, const Model& model, uint32_t resolution)
        : headless_(headless), context_(createContext(headless)), casters_(headless, *context_, model) {
        const sunfit_settings settings{
            .cascade_count = 1, .resolution = resolution, .filter = SUNFIT_FILTER_PCF1, .disable_caching = true};
        sunfit_view* view = nullptr;
        require(sunfit_view_create(context_.get(), &settings, &view));
        view_.reset(view);
    }

    /// Makes `batch`, which it reorders, the one that is lit.
    void begin(Batch batch) {
        boxes_.clear();
        for (const Batch part : compactBatches(batch, gpu::groupsFor(batch.size(), kBoxesPerBatch))) {
            boxes_.push_back(declaredBox(boundsOf(part)));
        }
        origin_ = batch.front().position;
        std::vector<BakePoint> points;
        for (const LightmapTexel& texel : batch) {
            points.push_back({.position = texel.position - origin_, .normal = texel.normal});
        }
        const std::span bytes = std::as_bytes(std::span(points));
        points_ = headless_.device().createBuffer(bytes.size(), gpu::Memory::Readback);
        std::memcpy(points_->mapped(), bytes.data(), bytes.size());
        pointCount_ = points.size();
    }

    void addLightFrom(const glm::dvec3& towardSun) {
        const sunfit_frame frame{
            .camera = {.world_from_view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, origin_.x, origin_.y, origin_.z, 1}},
            .toward_sun = {towardSun.x, towardSun.y, towardSun.z},
            .casters = casters_.handle(),
            .forget_history = true,
            .cover_boxes = boxes_.data(),
            .cover_box_count = static_cast<uint32_t>(boxes_.size())};
        headless_.run([&](gpu::Commands& commands) {
            require(sunfit_context_begin_frame(context_.get(), headless_.frame(), headless_.frame() - 1));
            casters_.update(commands, {});
            require(headless_.fitView(commands, *view_, frame, nullptr, nullptr));
            require(headless_.drawView(commands, *view_));
            BorrowedMaps maps;
            require(headless_.viewResources(*view_, maps));
            commands.dispatch({&kBakeCompute},
                              {gpu::uniform(maps.fit.range()), gpu::texture(*maps.depths), maps.wordBinding(),
                               gpu::sampler(), gpu::storage({*points_, 0, pointCount_ * sizeof(BakePoint)})},
                              {gpu::groupsFor(pointCount_, kBakeGroupSize)});
        });
    }

    /// Over the directions so far.
    float visibilitySumAt(size_t texel) const {
        BakePoint point{};
        std::memcpy(&point, points_->mapped() + texel * sizeof point, sizeof point);
        return point.visibilitySum;
    }

private:
    Headless& headless_;
    Handle<sunfit_context> context_;
    Casters casters_;
    Handle<sunfit_view> view_{nullptr, sunfit_view_destroy};
    std::vector<sunfit_box> boxes_;
    glm::dvec3 origin_{0};
    std::unique_ptr<gpu::Buffer> points_;
    size_t pointCount_ = 0;
};

}  // namespace

std::vector<uint8_t> bakeLightmap(Headless& headless, const scene::Scene& scene, std::vector<LightmapTexel> texels,
                                  const BakeSettings& settings) {
    std::vector<uint8_t> values(size_t{settings.size.x} * settings.size.y, UINT8_MAX);
    if (!settings.towardSun || texels.empty()) return values;
    Model model(scene);
    model.setTime(settings.seconds);
    // A small soft lightmap would gain nothing from drawing a full map for every direction.
    const uint32_t softResolution =
        std::clamp(16 * std::bit_ceil(static_cast<uint32_t>(std::sqrt(texels.size()))), 512U, kMapResolution);
    Baker baker(headless, model, settings.sunDegrees > 0 ? softResolution : kMapResolution);

    const std::vector<glm::dvec3> directions = sunDirections(settings, *settings.towardSun, texels, model.bounds());
    // The casters' detail does not shrink with a small lightmap, so that is cut up too.
    const size_t mostTexels =
        directions.size() > 1 ? kSoftBatchTexels : std::clamp<size_t>(texels.size() / 16, 256, kHardBatchTexels);
    const std::vector<Batch> batches = compactBatches(texels, mostTexels);
    const auto stepCount = static_cast<double>(batches.size() * directions.size());
    double stepsDone = 0;
    for (const Batch batch : batches) {
        baker.begin(batch);
        for (const glm::dvec3& direction : directions) {
            baker.addLightFrom(direction);
            if (settings.onProgress) settings.onProgress(++stepsDone / stepCount);
        }
        for (size_t i = 0; i < batch.size(); ++i) {
            const float visibility = baker.visibilitySumAt(i) / static_cast<float>(directions.size());
            values[batch[i].index] = static_cast<uint8_t>(std::lround(UINT8_MAX * visibility));
        }
    }
    dilate(values, settings.size, texels);
    return values;
}

}  // namespace sunfit::renderer
