// Scores and times sunfit and the baselines on one scene, through one renderer.
#pragma once

#include <map>

#include "bench/baseline.h"
#include "bench/host_drawn.h"
#include "bench/results.h"
#include "reference/ray_tracer.h"
#include "renderer/headless.h"
#include "renderer/renderer.h"

namespace sunfit::bench {

struct Comparison {
    renderer::Frame frame;  ///< A mask.
    reference::Truth truth;

    reference::Score score() const { return reference::score(truth, frame.pixels); }
    std::vector<uint8_t> picture() const { return reference::wrongPixelPicture(truth, frame.pixels); }
};

/// The camera `share` of the way, from 0 to 1, along a short walk from `view` on which it also turns.
scene::View alongPath(const scene::View& view, double share);

class Bench {
public:
    /// A baseline is made when it is first needed, and tuned once, on `views`.
    Bench(renderer::Headless& headless, renderer::Renderer& renderer, std::span<const scene::View> views,
          const renderer::Settings& settings, const Options& options);

    /// A line with its size and tuning.
    std::string describeBaseline(Technique technique);

    /// The next frame beside the ray tracer's, whose sun is a disc too if the settings size it or the filter is soft.
    Comparison compare(const scene::View& view, Technique technique);

    /// sunfit's row, with managed or host-drawn casters, then the classic baseline's unless the options leave it out.
    std::vector<Row> time(const scene::View& view);

    /// A row of sunfit's for each of a series of `compute_max_texels`.
    std::vector<Row> timeThresholds(const scene::View& view);

    /// A row of sunfit's, with the hardware rasteriser, for 1 to 4 cascades in each layout that the device can draw.
    std::vector<Row> timeLayouts(const scene::View& view);

private:
    /// Null for the renderer's own.
    renderer::ShadowTechnique* drawerOf(Technique technique);
    Baseline& baseline(Technique technique);
    void tune(Baseline& baseline, Technique technique);
    reference::Truth trace(const scene::View& view, const renderer::Settings& settings,
                           std::optional<double> sunDegrees = {});
    renderer::Renderer& rendererFor(const Row& row);
    void timeInTurn(const scene::View& view, std::span<Row> rows);

    renderer::Headless& headless_;
    renderer::Renderer& renderer_;
    std::span<const scene::View> views_;
    renderer::Settings settings_;
    Options options_;
    std::map<Technique, Baseline> baselines_;
    std::optional<HostDrawn> hostDrawn_;
    std::optional<renderer::Renderer> withoutLayerOutput_;
    std::optional<reference::RayTracer> tracer_;
    std::optional<double> tracerSeconds_;
};

}  // namespace sunfit::bench
