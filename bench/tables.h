// Results as text for a terminal.
#pragma once

#include "bench/results.h"

namespace sunfit::bench {

/// Wrong pixels on each view, and their geometric mean if there are several.
std::string qualityTable(std::span<const Row> rows);

/// Every row, sunfit's stages, and how many times less than the baseline sunfit takes.
std::string timingTable(std::span<const Row> rows);

/// The time at each `computeMaxTexels` over all views, and the best of them.
std::string thresholdTable(std::span<const Row> rows);

/// Each layout's passes, traffic and time.
std::string layoutTable(std::span<const Row> rows);

}  // namespace sunfit::bench
