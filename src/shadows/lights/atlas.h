// How the atlas is shared out: a light's tiles are squares of one size, a power of two.
#pragma once

#include <optional>
#include <vector>

#include "src/gpu/gpu.h"
#include "src/shadows/lights/layouts.h"

namespace sunfit::shadows {

inline std::optional<gpu::Rect> tileOf(const glsl::SunfitLight& light, uint32_t face) {
    const uint32_t tile = light.tiles[face];
    if (tile == glsl::kSunfitNoTile) return std::nullopt;
    const auto side = static_cast<uint32_t>(light.lens.tileTexels);
    return gpu::Rect{tile & 0xFFFFU, tile >> 16, side, side};
}

struct TileRequest {
    uint32_t faces = 0;  ///< A bit for each that needs a tile.
    double texels = 0;   ///< The side that would match the screen.
};

class AtlasPlan {
public:
    /// Sizes each light's tiles, staying with the last sizes while they are near enough, and shrinking all of them
    /// until they fit. Throws Misuse, having changed nothing, if the smallest do not.
    void update(const std::vector<TileRequest>& requests, uint32_t atlasTexels, uint32_t maxTileTexels);

    /// Sets the size and the tiles of every light. `requests` are those of the last update.
    void place(const std::vector<TileRequest>& requests, std::vector<glsl::SunfitLight>& lights) const;

private:
    std::vector<uint32_t> sidesAt(const std::vector<TileRequest>& requests, uint32_t maxTileTexels, int pressure) const;

    std::vector<uint32_t> sides_;  ///< One a light; zero where it has no tile.
    int pressure_ = 0;             ///< How far all tiles are below their wishes, in eighths of a halving.
};

}  // namespace sunfit::shadows
