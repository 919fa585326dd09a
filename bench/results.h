// What was measured, and how many figures become one.
#pragma once

#include <optional>

#include "bench/options.h"
#include "reference/truth.h"
#include "renderer/settings.h"

namespace sunfit::bench {

/// One technique on one view.
struct Row {
    std::string view;
    Technique technique = Technique::Sunfit;
    uint32_t computeMaxTexels = 0;  ///< Zero: the device's default.
    renderer::Statistics median;
    double slowestGpuMs = 0;
    std::optional<reference::Score> score;
};

/// Each figure's own median over the frames, of which there is at least one.
renderer::Statistics medianOf(std::span<const renderer::Statistics> frames);

/// Zero if there are no values, or if any is zero.
double geometricMean(std::span<const double> values);

}  // namespace sunfit::bench
