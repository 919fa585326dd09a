#include "bench/results.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sunfit::bench {
namespace {

using renderer::Statistics;

template <typename Figure>
auto median(std::span<const Statistics> frames, const Figure& figureOf) {
    std::vector<decltype(figureOf(frames.front()))> values;
    for (const Statistics& frame : frames) values.push_back(figureOf(frame));
    std::sort(values.begin(), values.end());
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

}  // namespace

double millisecondsIn(const Statistics& frame, const std::string& stageName) {
    const auto named = [&](const renderer::StageTime& stage) { return stage.name == stageName; };
    const auto stage = std::find_if(frame.stages.begin(), frame.stages.end(), named);
    return stage == frame.stages.end() ? 0 : stage->milliseconds;
}

Statistics medianOf(std::span<const Statistics> frames) {
    Statistics result = frames.back();
    result.shadowsGpuMs = median(frames, [](const Statistics& frame) { return frame.shadowsGpuMs; });
    result.shadowsCpuMs = median(frames, [](const Statistics& frame) { return frame.shadowsCpuMs; });
    for (const auto counter : {&sunfit_counters::triangles_rasterized, &sunfit_counters::triangles_in_compute,
                               &sunfit_counters::clusters_spilled, &sunfit_counters::tiles_drawn}) {
        result.work.counters.*counter =
            median(frames, [&](const Statistics& frame) { return frame.work.counters.*counter; });
    }
    for (renderer::StageTime& stage : result.stages) {
        stage.milliseconds = median(frames, [&](const Statistics& frame) { return millisecondsIn(frame, stage.name); });
    }
    return result;
}

double geometricMean(std::span<const double> values) {
    double logSum = 0;
    for (const double value : values) logSum += std::log(value);
    return values.empty() ? 0 : std::exp(logSum / static_cast<double>(values.size()));
}

}  // namespace sunfit::bench
