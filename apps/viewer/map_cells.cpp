#include "apps/viewer/map_cells.h"

#include <fmt/core.h>
#include <imgui.h>

#include "apps/viewer/outlines.h"
#include "src/shadows/settings.h"
#include "viewer_shaders.h"

namespace sunfit::viewer {
namespace {

constexpr uint32_t kGapPixels = 4;
constexpr float kLeastStepPixels = 12;
/// The grid leaves most of the scene in sight.
constexpr float kGridShare = 0.62F;

std::vector<MapCell> rowsFor(const State& state) {
    std::vector<MapCell> rows;
    if (state.shot.withMaps) {
        rows.push_back({.title = "hardware", .stores = glsl::kSunfitDepthMap});
        rows.push_back({.title = "compute", .stores = glsl::kSunfitWordMap});
    }
    if (state.shot.withTiles) {
        rows.push_back({.title = "tiles", .stores = glsl::kSunfitDepthMap | glsl::kSunfitWordMap, .withTiles = true});
    }
    return rows;
}

/// Against the window's lower right corner, in no more than `share` of the height.
std::vector<MapCell> arranged(std::vector<MapCell> cells, uint32_t columns, const State& state, float share) {
    const glm::uvec2 counts(columns, cells.size() / columns);
    const glm::vec2 room = (state.shot.sizePixels() - glm::vec2(state.panelPixels, 0)) * glm::vec2(1, share);
    const glm::vec2 steps = (room - float{kGapPixels}) / glm::vec2(counts);
    if (std::min(steps.x, steps.y) < kLeastStepPixels) return {};
    const auto step = static_cast<uint32_t>(std::min(steps.x, steps.y));
    const glm::uvec2 corner = glm::uvec2(state.shot.sizePixels()) - step * counts;
    for (uint32_t i = 0; i < cells.size(); ++i) {
        cells[i].rect = {corner.x + i % columns * step, corner.y + i / columns * step, step - kGapPixels,
                         step - kGapPixels};
    }
    return cells;
}

std::string captionOf(const MapCell& cell, const glsl::SunfitFit& fit) {
    if (cell.cascade >= fit.cascadeCount || (cell.stores & fit.lookup.maps) == 0) {
        return fmt::format("{}\nunused", cell.title);
    }
    const glsl::vec2 meters = fit.cascades[cell.cascade].metersPerTexel;
    return cell.withTiles ? fmt::format("{}\n{} texels", cell.title, 1U << fit.lookup.tileShift)
                          : fmt::format("{}\n{:.3g}x{:.3g} cm", cell.title, 100 * meters[0], 100 * meters[1]);
}

}  // namespace

std::vector<MapCell> layOutMapCells(const State& state) {
    const sunfit_settings count{.cascade_count = state.shot.settings.shadows.cascade_count};
    const uint32_t columns = shadows::Settings(count, {.maxImageSize = SUNFIT_MAX_RESOLUTION}).cascadeCount;
    std::vector<MapCell> cells;
    for (MapCell cell : rowsFor(state)) {
        for (; cell.cascade < columns; ++cell.cascade) {
            cell.index = cells.size();
            cells.push_back(cell);
        }
    }
    if (cells.empty()) return {};
    if (state.enlargedMapCell && *state.enlargedMapCell < cells.size()) {
        return arranged({cells[*state.enlargedMapCell]}, 1, state, 1);
    }
    const float share = std::min(kGridShare, 0.3F * static_cast<float>(rowsFor(state).size()));
    return arranged(cells, columns, state, share);
}

void drawMapCells(gpu::Commands& commands, std::span<const MapCell> cells, const BorrowedMaps& maps) {
    for (const MapCell& cell : cells) {
        const glm::uvec4 block(cell.cascade, cell.stores, cell.withTiles, cell.rect.width);
        commands.setViewport(cell.rect);
        commands.bind({&kFillVertex, &kMapFragment},
                      {gpu::uniform(maps.fit.range()), gpu::texture(*maps.depths), maps.wordBinding(), gpu::sampler(),
                       gpu::storage(maps.tiles.range()), gpu::uniform(commands.uploadValue(block))});
        commands.draw(3, 1, 0, 0);
    }
}

void labelMapCells(std::span<const MapCell> cells, const Fit& fit) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const MapCell& cell : cells) {
        const glm::vec4 rect(cell.rect.x, cell.rect.y, cell.rect.x + cell.rect.width, cell.rect.y + cell.rect.height);
        const glm::vec3 tint = cascadeTint(cell.cascade);
        const std::string caption = captionOf(cell, fit.block);
        list.PushClipRect({rect.x, rect.y}, {rect.z, rect.w});
        list.AddRect({rect.x, rect.y}, {rect.z, rect.w}, ImColor(tint.r, tint.g, tint.b));
        list.AddText({rect.x + 5, rect.y + 4}, IM_COL32_BLACK, caption.c_str());
        list.AddText({rect.x + 4, rect.y + 3}, IM_COL32_WHITE, caption.c_str());
        list.PopClipRect();
    }
}

}  // namespace sunfit::viewer
