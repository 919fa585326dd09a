#include "bench/bench.h"

#include <algorithm>
#include <chrono>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include "src/shadows/settings.h"

namespace sunfit::bench {
namespace {

constexpr size_t kMaxTuningViews = 3;
constexpr double kTuningPixels = 320 * 180;
constexpr std::array kLogWeights = {0.25, 0.5, 0.75, 0.9, 0.97};
constexpr std::array kBiasesTexels = {0.5, 1.0, 2.0, 3.0};

/// A shorter run covers only part of the path, since larger steps would be camera cuts.
constexpr uint32_t kLeastPathFrames = 20;
constexpr double kFrameSeconds = 1.0 / 60;

/// The first frames make pipelines and fill caches, and a GPU's clocks take this long to rise.
constexpr uint32_t kWarmUpFrames = 2;
constexpr std::chrono::milliseconds kWarmUpTime(300);

/// The share of wrong pixels follows the maps' texels, not the picture's, so a small picture ranks tunings alike.
renderer::Settings reducedForTuning(renderer::Settings settings) {
    const double scale = std::min(std::sqrt(kTuningPixels / settings.width / settings.height), 1.0);
    settings.width = static_cast<uint32_t>(std::ceil(settings.width * scale));
    settings.height = static_cast<uint32_t>(std::ceil(settings.height * scale));
    return settings;
}

constexpr uint32_t kMostLayoutCascades = 4;

std::optional<double> sunDegreesOf(const sunfit_settings& settings) {
    if (settings.sun_degrees > 0) return settings.sun_degrees;
    if (settings.filter >= SUNFIT_FILTER_VSM16) return shadows::kDefaultSunDegrees;
    return {};
}

renderer::Settings settingsOf(const Row& row, renderer::Settings settings) {
    settings.show = renderer::Show::Nothing;
    sunfit_settings& shadows = settings.shadows;
    shadows.compute_max_texels = row.computeMaxTexels;
    if (row.layout) {
        shadows.raster = SUNFIT_RASTER_HARDWARE;
        shadows.mask_only = false;
        shadows.cascade_count = row.layout->cascadeCount;
        shadows.layout = row.layout->passes == Passes::Atlas ? SUNFIT_LAYOUT_ATLAS : SUNFIT_LAYOUT_ARRAY;
    }
    return settings;
}

/// Each pass stores its whole attachment, and loads it too unless it begins with a clear.
void countTraffic(Layout& layout, uint32_t renderPasses, const shadows::Settings& settings) {
    const uint64_t texelBytes = settings.depthFormat == gpu::Format::Depth16 ? 2 : 4;
    const uint64_t cascadeBytes = texelBytes * settings.resolution * settings.resolution;
    layout.bytesStored = cascadeBytes * renderPasses * (layout.passes == Passes::PerLayer ? 1 : layout.cascadeCount);
    layout.bytesLoaded = layout.bytesStored - (settings.caching ? 0 : cascadeBytes * layout.cascadeCount);
}

}  // namespace

scene::View alongPath(const scene::View& view, double share) {
    const glm::dmat3 axes = scene::worldFromCameraAxes(view);
    const glm::dvec3 ahead = view.target - view.eye;
    scene::View moved = view;
    moved.eye += share * (0.1 * ahead + 0.02 * glm::length(ahead) * axes[0]);
    moved.target = moved.eye + glm::angleAxis(glm::radians(10 * share), axes[1]) * ahead;
    return moved;
}

Bench::Bench(renderer::Headless& headless, renderer::Renderer& renderer, std::span<const scene::View> views,
             const renderer::Settings& settings, const Options& options)
    : headless_(headless), renderer_(renderer), views_(views), settings_(settings), options_(options) {
    settings_.show = renderer::Show::Mask;
}

renderer::ShadowTechnique* Bench::drawerOf(Technique technique) {
    if (technique == Technique::Sunfit) return nullptr;
    if (technique != Technique::Host) return &baseline(technique);
    return hostDrawn_ ? &*hostDrawn_ : &hostDrawn_.emplace(headless_, renderer_.model());
}

Baseline& Bench::baseline(Technique technique) {
    sunfit_settings wanted = settings_.shadows;
    if (options_.baselineCascades != 0) wanted.cascade_count = options_.baselineCascades;
    if (options_.baselineResolution != 0) wanted.resolution = options_.baselineResolution;
    const shadows::Settings size(wanted, headless_.device().capabilities());
    const auto [entry, isNew] =
        baselines_.try_emplace(technique, headless_, renderer_.model(), technique, size.cascadeCount, size.resolution);
    if (isNew) tune(entry->second, technique);
    return entry->second;
}

void Bench::tune(Baseline& baseline, Technique technique) {
    const renderer::Settings settings = reducedForTuning(settings_);
    std::vector<std::pair<scene::View, reference::Truth>> cases;
    const size_t count = std::min(views_.size(), kMaxTuningViews);
    for (size_t i = 0; i < count; ++i) {
        const scene::View& view = views_[i * views_.size() / count];
        cases.emplace_back(view, trace(view, settings));
    }
    const auto wrongShareWith = [&](const Tuning& tuning) {
        baseline.tuning = tuning;
        double sum = 0;
        for (const auto& [view, truth] : cases) {
            sum += reference::score(truth, renderer_.render(view, settings, &baseline).pixels).wrongShare();
        }
        return sum;
    };

    Tuning best;
    double bestShare = wrongShareWith(best);
    const auto tryEach = [&](double Tuning::*setting, std::span<const double> values) {
        const Tuning start = best;
        for (const double value : values) {
            if (value == start.*setting) continue;
            Tuning tried = start;
            tried.*setting = value;
            if (const double share = wrongShareWith(tried); share < bestShare) {
                best = tried;
                bestShare = share;
            }
        }
    };
    if (technique == Technique::Classic && baseline.layout().cascadeCount > 1) tryEach(&Tuning::logWeight, kLogWeights);
    tryEach(&Tuning::biasTexels, kBiasesTexels);
    baseline.tuning = best;
}

std::string Bench::describeBaseline(Technique technique) {
    const Baseline& tuned = baseline(technique);
    const std::string splits =
        tuned.layout().cascadeCount > 1 ? fmt::format(", split weight {}", tuned.tuning.logWeight) : std::string();
    return fmt::format("Baseline: {}, {} x {} texels across{}, bias {} texels\n", nameOf(technique),
                       tuned.layout().cascadeCount, tuned.layout().resolution, splits, tuned.tuning.biasTexels);
}

reference::Truth Bench::trace(const scene::View& view, const renderer::Settings& settings,
                              std::optional<double> sunDegrees) {
    const scene::Scene& scene = renderer_.model().scene();
    if (!tracer_ || (view.seconds != tracerSeconds_ && !scene.animation.empty())) {
        tracer_.emplace(scene, scene::poseAt(scene, view.seconds));
        tracerSeconds_ = view.seconds;
    }
    return tracer_->trace(view, settings.width, settings.height, sunDegrees);
}

Comparison Bench::compare(const scene::View& view, Technique technique) {
    return {renderer_.render(view, settings_, drawerOf(technique)),
            trace(view, settings_, sunDegreesOf(settings_.shadows))};
}

std::vector<Row> Bench::time(const scene::View& view) {
    std::vector<Row> rows = {
        {view.name, options_.hostDrawn ? Technique::Host : Technique::Sunfit, settings_.shadows.compute_max_texels}};
    if (options_.withBaseline) rows.push_back({view.name, Technique::Classic});
    if (options_.withQuality) {
        const reference::Truth truth = trace(view, settings_);
        for (Row& row : rows) {
            row.score = reference::score(truth, renderer_.render(view, settings_, drawerOf(row.technique)).pixels);
        }
    }
    timeInTurn(view, rows);
    return rows;
}

std::vector<Row> Bench::timeThresholds(const scene::View& view) {
    // The threshold only acts on what is redrawn by a rasteriser of sunfit's choosing.
    const sunfit_settings asked = settings_.shadows;
    settings_.shadows.raster = SUNFIT_RASTER_AUTO;
    settings_.shadows.disable_caching = true;
    std::vector<Row> rows;
    for (const uint32_t texels : {1, 2, 4, 8, 16, 32, 64, SUNFIT_MAX_RESOLUTION}) {
        rows.push_back({view.name, Technique::Sunfit, texels});
    }
    timeInTurn(view, rows);
    settings_.shadows = asked;
    return rows;
}

std::vector<Row> Bench::timeLayouts(const scene::View& view) {
    const gpu::Capabilities& device = headless_.device().capabilities();
    std::vector<Row> rows;
    for (uint32_t cascadeCount = 1; cascadeCount <= kMostLayoutCascades; ++cascadeCount) {
        for (const Passes passes : {Passes::PerLayer, Passes::Layered, Passes::Atlas}) {
            if (passes == Passes::Layered && !device.layerOutput) continue;
            Row row{.view = view.name};
            Layout layout{passes, cascadeCount};
            row.layout = layout;
            // Each row runs alone, since a view that took turns would change its maps in every frame.
            timeInTurn(view, {&row, 1});
            countTraffic(layout, row.median.work.info.render_passes, {settingsOf(row, settings_).shadows, device});
            row.layout = layout;
            rows.push_back(row);
        }
    }
    return rows;
}

renderer::Renderer& Bench::rendererFor(const Row& row) {
    if (!row.layout || row.layout->passes != Passes::PerLayer) return renderer_;
    if (withoutLayerOutput_) return *withoutLayerOutput_;
    return withoutLayerOutput_.emplace(headless_, renderer_.model().scene(), renderer::createContext(headless_, false));
}

/// Taking turns spreads changes of clock and temperature over all rows. Every turn draws the G-buffer too, which keeps
/// the GPU busy and leaves its caches as a real frame would.
void Bench::timeInTurn(const scene::View& view, std::span<Row> rows) {
    const auto frameOf = [&](const Row& row, const scene::View& seen) {
        return rendererFor(row).render(seen, settingsOf(row, settings_), drawerOf(row.technique)).statistics;
    };
    for (uint32_t frame = 0; frame < kWarmUpFrames; ++frame) {
        for (const Row& row : rows) frameOf(row, view);
    }
    if (headless_.device().capabilities().kind != gpu::Capabilities::Kind::Software) {
        const auto warmAt = std::chrono::steady_clock::now() + kWarmUpTime;
        for (size_t i = 0; std::chrono::steady_clock::now() < warmAt; ++i) frameOf(rows[i % rows.size()], view);
    }

    std::vector<std::vector<renderer::Statistics>> frames(rows.size());
    const double pathFrames = std::max(options_.frames, kLeastPathFrames);
    for (uint32_t frame = 1; frame <= options_.frames; ++frame) {
        scene::View seen = options_.moving ? alongPath(view, frame / pathFrames) : view;
        if (options_.animated) seen.seconds = view.seconds.value_or(0) + frame * kFrameSeconds;
        for (size_t i = 0; i < rows.size(); ++i) {
            frames[i].push_back(frameOf(rows[i], seen));
            rows[i].slowestGpuMs = std::max(rows[i].slowestGpuMs, frames[i].back().shadowsGpuMs);
        }
    }
    for (size_t i = 0; i < rows.size(); ++i) rows[i].median = medianOf(frames[i]);
}

}  // namespace sunfit::bench
