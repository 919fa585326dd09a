// Where a tile is in TileStates.
#ifndef TILE_STATES_GLSL
#define TILE_STATES_GLSL

#include "sunfit/tiles.glsl"

// The level whose cells are patches of 8 x 8 tiles.
const uint kPatchLevel = 3u;

uint stateIndex(uint cascade, uvec2 tile) {
    return (cascade * kSunfitTilesAcross + tile.y) * kSunfitTilesAcross + tile.x;
}

#endif
