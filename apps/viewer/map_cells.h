// The grid of maps in the window's corner: a column for each cascade, and a row for each store and for the tiles.
#pragma once

#include "apps/viewer/viewport.h"

namespace sunfit::viewer {

struct MapCell {
    size_t index = 0;  ///< In the whole grid.
    gpu::Rect rect;
    const char* title = "";
    uint32_t cascade = 0;
    uint32_t stores = 0;  ///< Of glsl::kSunfitDepthMap and glsl::kSunfitWordMap.
    bool withTiles = false;
};

/// The enlarged one alone, if there is one; none in a window that has no room.
std::vector<MapCell> layOutMapCells(const State& state);

/// Within a pass of the picture's size. Changes its viewport.
void drawMapCells(gpu::Commands& commands, std::span<const MapCell> cells, const BorrowedMaps& maps);

/// Through Dear ImGui.
void labelMapCells(std::span<const MapCell> cells, const Fit& fit);

}  // namespace sunfit::viewer
