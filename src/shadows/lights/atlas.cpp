#include "src/shadows/lights/atlas.h"

#include <sunfit/lights.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "src/shadows/misuse.h"

namespace sunfit::shadows {
namespace {

constexpr uint32_t kLeastSide = SUNFIT_MIN_TILE_RESOLUTION;
// Rounding alone would change a size at a half, again and again for a camera that hovers there.
constexpr double kKeptWithinHalvings = 0.75;
// Likewise, tiles grow back only into an atlas that then has room to spare.
constexpr double kRoomyShare = 0.8;

double areaOf(const std::vector<TileRequest>& requests, const std::vector<uint32_t>& sides) {
    double area = 0;
    for (size_t i = 0; i < sides.size(); ++i) area += 1.0 * std::popcount(requests[i].faces) * sides[i] * sides[i];
    return area;
}

/// The first texel of a cell along the Z-order curve, packed as SunfitLight::tiles holds it.
uint32_t tileAt(uint32_t cell) {
    uint32_t packed = 0;
    for (uint32_t bit = 0; bit < 12; ++bit) packed |= ((cell >> 2 * bit & 1U) | (cell >> 2 * bit & 2U) << 15) << bit;
    return packed * kLeastSide;
}

}  // namespace

std::vector<uint32_t> AtlasPlan::sidesAt(const std::vector<TileRequest>& requests, uint32_t maxTileTexels,
                                         int pressure) const {
    std::vector<uint32_t> sides(requests.size());
    for (size_t i = 0; i < sides.size(); ++i) {
        if (requests[i].faces == 0) continue;
        const double wish = std::log2(std::clamp<double>(requests[i].texels, kLeastSide, maxTileTexels));
        const double level = std::max(wish - pressure / 8.0, std::log2(kLeastSide));
        const uint32_t last = i < sides_.size() ? sides_[i] : 0;
        const bool kept = last != 0 && std::abs(std::countr_zero(last) - level) < kKeptWithinHalvings;
        sides[i] = std::min(kept ? last : 1U << std::lround(level), maxTileTexels);
    }
    return sides;
}

void AtlasPlan::update(const std::vector<TileRequest>& requests, uint32_t atlasTexels, uint32_t maxTileTexels) {
    const auto tiles = static_cast<uint32_t>(areaOf(requests, std::vector(requests.size(), 1U)));
    const uint32_t room = (atlasTexels / kLeastSide) * (atlasTexels / kLeastSide);
    if (tiles > room) {
        fail(SUNFIT_LIMIT_EXCEEDED, "the lights that reach the view need ", tiles, " tiles, but an atlas of ",
             atlasTexels, " texels holds ", room);
    }
    const auto filledShare = [&](int pressure) {
        return areaOf(requests, sidesAt(requests, maxTileTexels, pressure)) / atlasTexels / atlasTexels;
    };
    while (pressure_ > 0 && filledShare(pressure_ - 1) <= kRoomyShare) --pressure_;
    while (filledShare(pressure_) > 1) ++pressure_;
    sides_ = sidesAt(requests, maxTileTexels, pressure_);
}

// Largest first along the Z-order curve, every square starts at a multiple of its own area, so none leaves a gap.
void AtlasPlan::place(const std::vector<TileRequest>& requests, std::vector<glsl::SunfitLight>& lights) const {
    std::vector<size_t> order(sides_.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) { return sides_[a] > sides_[b]; });
    uint32_t cell = 0;
    for (const size_t index : order) {
        const uint32_t cellsAcross = sides_[index] / kLeastSide;
        lights[index].lens.tileTexels = static_cast<float>(std::max(sides_[index], kLeastSide));
        for (uint32_t face = 0; face < glsl::kSunfitLightFaces; ++face) {
            const bool needed = (requests[index].faces >> face & 1U) != 0;
            lights[index].tiles[face] = needed ? tileAt(cell) : glsl::kSunfitNoTile;
            if (needed) cell += cellsAcross * cellsAcross;
        }
    }
}

}  // namespace sunfit::shadows
