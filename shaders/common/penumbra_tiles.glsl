// Comes after the declaration of `states`.
#ifndef PENUMBRA_TILES_GLSL
#define PENUMBRA_TILES_GLSL

#include "common/penumbra_reach.glsl"
#include "common/tile_states.glsl"

// How many tiles the widest penumbra of a cascade's receivers reaches.
ivec2 penumbraTiles(uint cascade) {
    return tilesOfPenumbra(cascade, states.extents[frame.marks / kTileStates][cascade].z);
}

// The depth of the lowest receiver in the tile in this frame, or with `penumbras`, of the lowest that reads it.
// One tile to each thread of a dispatch over the whole map.
float neededFloor(uint cascade, uvec2 tile, bool penumbras) {
    uint key = 0u;
    if (penumbras) {
        int reach = 1 + penumbraTiles(cascade).y;
        int lastRow = int(gl_NumWorkGroups.y * gl_WorkGroupSize.y) - 1;
        for (int y = max(int(tile.y) - reach, 0); y <= min(int(tile.y) + reach, lastRow); ++y)
            key = max(key, states.spread[stateIndex(cascade, uvec2(tile.x, y))]);
    }
    for (int i = 0; !penumbras && i < 9; ++i) {
        ivec2 neighbour = clamp(ivec2(tile) + ivec2(i % 3, i / 3) - 1, 0, int(kSunfitTilesAcross) - 1);
        key = max(key, states.needed[frame.marks + stateIndex(cascade, uvec2(neighbour))]);
    }
    return max(-valueOf(key), 0.0);
}

#endif
