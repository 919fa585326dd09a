// An entry of the list of what to clear: one tile, or a patch of 8 x 8.
#ifndef CLEARS_GLSL
#define CLEARS_GLSL

#include "common/tile_states.glsl"

uint packClear(uint cascade, uvec2 tile, uint level) { return tile.x | tile.y << 8 | cascade << 16 | level << 24; }
uint cascadeOfClear(uint entry) { return entry >> 16 & 255u; }
uvec2 firstTileOfClear(uint entry) { return uvec2(entry, entry >> 8) & 255u; }
uint levelOfClear(uint entry) { return entry >> 24; }

// In Clears::tileBits, where a patch's tiles stand together.
uint bitOfTile(uint cascade, uvec2 tile) {
    return stateIndex(cascade, uvec2(tile.x / 8u * 64u + tile.y % 8u * 8u + tile.x % 8u, tile.y & ~7u));
}

#endif
