// The layout of the receiver tiles' pyramids.
#ifndef SUNFIT_TILES_GLSL
#define SUNFIT_TILES_GLSL

#include "layout.glsl"

uint sunfitTileIndex(uint cascade, uint level, uvec2 tile) {
    // The levels before this one hold 4^7 + 4^6 + ... tiles.
    uint levelStart = 0x5555u & (0xFFFF0000u >> (2u * level));
    return cascade * kSunfitTilesPerCascade + levelStart + tile.y * (kSunfitTilesAcross >> level) + tile.x;
}

// The first and last tile under a rectangle of texel coordinates; the last is before the first if it misses the map.
ivec4 sunfitTilesUnder(SunfitLookup lookup, vec2 low, vec2 high) {
    bool hits = all(lessThan(low, vec2(lookup.resolution))) && all(greaterThanEqual(high, vec2(0.0)));
    return hits ? ivec4(clamp(vec4(low, high), 0.0, lookup.resolution - 1.0)) >> lookup.tileShift : ivec4(0, 0, -1, -1);
}

#endif
