#include "bench/tables.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

namespace sunfit::bench {
namespace {

using Cells = std::vector<std::string>;

/// The first column is set to the left, and the rest to the right.
std::string aligned(const std::vector<Cells>& lines) {
    std::vector<size_t> widths(lines.front().size());
    for (const Cells& cells : lines) {
        for (size_t i = 0; i < cells.size(); ++i) widths.at(i) = std::max(widths.at(i), cells[i].size());
    }
    std::string text;
    for (const Cells& cells : lines) {
        text += fmt::format("{:<{}}", cells.front(), widths.front());
        for (size_t i = 1; i < cells.size(); ++i) text += fmt::format("  {:>{}}", cells[i], widths[i]);
        text += '\n';
    }
    return text;
}

/// GPU, slowest and CPU milliseconds, triangles, and wrong pixels in percent (NaN if they were not counted).
using Figures = std::array<double, 5>;

Figures figuresOf(const Row& row) {
    return {row.median.shadowsGpuMs, row.slowestGpuMs, row.median.shadowsCpuMs,
            static_cast<double>(row.median.work.counters.triangles_rasterized),
            row.score ? 100 * row.score->wrongShare() : std::numeric_limits<double>::quiet_NaN()};
}

Figures meanOf(std::span<const Row> rows, Technique technique) {
    Figures mean{};
    for (size_t i = 0; i < mean.size(); ++i) {
        std::vector<double> values;
        for (const Row& row : rows) {
            if (row.technique == technique) values.push_back(figuresOf(row)[i]);
        }
        mean[i] = geometricMean(values);
    }
    return mean;
}

std::string fixed(double value, int decimals, std::string_view unit = "") {
    return std::isfinite(value) ? fmt::format("{:.{}f}{}", value, decimals, unit) : "-";
}

Cells cellsOf(const std::string& view, Technique technique, const Figures& figures) {
    return {view,
            nameOf(technique),
            fixed(figures[0], 3),
            fixed(figures[1], 3),
            fixed(figures[2], 3),
            fixed(figures[3], 0),
            fixed(figures[4], 3, "%")};
}

Cells ratioCells(const Figures& classic, const Figures& sunfit) {
    Cells cells = {"", "ratio"};
    for (size_t i = 0; i < classic.size(); ++i) cells.push_back(fixed(classic[i] / sunfit[i], 2, "x"));
    return cells;
}

std::string stageLines(std::span<const Row> rows) {
    std::string text = "\nStages, GPU ms (casters and gbuffer are not part of the figures above):\n";
    for (const Row& row : rows) {
        text += fmt::format("{} {}:", row.view, nameOf(row.technique));
        for (const renderer::StageTime& stage : row.median.stages) {
            text += fmt::format("  {} {:.3f}", stage.name, stage.milliseconds);
        }
        text += '\n';
    }
    return text;
}

}  // namespace

std::string qualityTable(std::span<const Row> rows) {
    std::string text;
    for (const Row& row : rows) {
        const reference::Score score = row.score.value_or(reference::Score{});
        text += fmt::format("{}: {:.3f}% wrong pixels ({} wrongly lit and {} wrongly shadowed, of {} scored)\n",
                            row.view, 100 * score.wrongShare(), score.wronglyLit, score.wronglyShadowed, score.scored);
        if (score.meanAbsoluteError) {
            text += fmt::format("{}: {:.5f} mean absolute error against the sun's disc\n", row.view,
                                *score.meanAbsoluteError);
        }
    }
    if (rows.size() > 1) {
        text += fmt::format("geometric mean: {:.3f}% wrong pixels\n", meanOf(rows, rows.front().technique).back());
    }
    return text;
}

std::string timingTable(std::span<const Row> rows) {
    std::vector<Cells> lines = {{"view", "technique", "GPU ms", "slowest", "CPU ms", "triangles", "wrong"}};
    bool withBaseline = false;
    for (size_t i = 0; i < rows.size(); ++i) {
        lines.push_back(cellsOf(rows[i].view, rows[i].technique, figuresOf(rows[i])));
        if (i == 0 || rows[i].technique != Technique::Classic) continue;
        lines.push_back(ratioCells(figuresOf(rows[i]), figuresOf(rows[i - 1])));
        withBaseline = true;
    }
    if (rows.front().view != rows.back().view) {
        const Figures sunfit = meanOf(rows, rows.front().technique);
        lines.push_back(cellsOf("geometric mean", rows.front().technique, sunfit));
        if (withBaseline) {
            const Figures classic = meanOf(rows, Technique::Classic);
            lines.push_back(cellsOf("geometric mean", Technique::Classic, classic));
            lines.push_back(ratioCells(classic, sunfit));
        }
    }
    return aligned(lines) + stageLines(rows);
}

std::string thresholdTable(std::span<const Row> rows) {
    std::map<uint32_t, std::vector<Row>> rowsByTexels;
    for (const Row& row : rows) rowsByTexels[row.computeMaxTexels].push_back(row);
    std::vector<Cells> lines = {{"compute max texels", "GPU ms"}};
    std::pair<double, uint32_t> best(std::numeric_limits<double>::infinity(), 0);
    for (const auto& [texels, alike] : rowsByTexels) {
        const double milliseconds = meanOf(alike, Technique::Sunfit).front();
        lines.push_back({std::to_string(texels), fixed(milliseconds, 3)});
        best = std::min(best, {milliseconds, texels});
    }
    return aligned(lines) + fmt::format("Best on this device: --compute-max-texels {}\n", best.second);
}

std::string layoutTable(std::span<const Row> rows) {
    const auto mebibytes = [](uint64_t bytes) { return fixed(static_cast<double>(bytes) / (1 << 20), 1); };
    std::vector<Cells> lines = {
        {"view", "cascades", "layout", "passes", "MiB loaded", "MiB stored", "passes ms", "GPU ms", "CPU ms"}};
    for (const Row& row : rows) {
        const Layout layout = row.layout.value_or(Layout{});
        lines.push_back({row.view, std::to_string(layout.cascadeCount), nameOf(layout.passes),
                         std::to_string(row.median.work.info.render_passes), mebibytes(layout.bytesLoaded),
                         mebibytes(layout.bytesStored), fixed(millisecondsIn(row.median, "hardware"), 3),
                         fixed(row.median.shadowsGpuMs, 3), fixed(row.median.shadowsCpuMs, 3)});
    }
    return aligned(lines);
}

}  // namespace sunfit::bench
