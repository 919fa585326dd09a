// What was measured, and how many figures become one.
#pragma once

#include <optional>

#include "bench/options.h"
#include "reference/truth.h"
#include "renderer/settings.h"

namespace sunfit::bench {

/// How the hardware rasteriser's passes reach the cascades.
enum class Passes { PerLayer, Layered, Atlas };

inline const char* nameOf(Passes passes) {
    return std::array{"per-layer", "layered", "atlas"}[static_cast<size_t>(passes)];
}

struct Layout {
    Passes passes = Passes::PerLayer;
    uint32_t cascadeCount = 0;
    /// Of the depth attachment in a frame: what a tiler moves between memory and its tiles.
    uint64_t bytesLoaded = 0;
    uint64_t bytesStored = 0;
};

/// One technique on one view.
struct Row {
    std::string view;
    Technique technique = Technique::Sunfit;
    uint32_t computeMaxTexels = 0;  ///< Zero: the device's default.
    renderer::Statistics median;
    double slowestGpuMs = 0;
    std::optional<reference::Score> score;
    std::optional<Layout> layout;
};

/// Zero for a stage that the frame lacks.
double millisecondsIn(const renderer::Statistics& frame, const std::string& stageName);

/// Each figure's own median over the frames, of which there is at least one.
renderer::Statistics medianOf(std::span<const renderer::Statistics> frames);

/// Zero if there are no values, or if any is zero.
double geometricMean(std::span<const double> values);

}  // namespace sunfit::bench
