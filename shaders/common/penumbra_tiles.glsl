// Comes after the declarations of `frame`, `sunfit` and `states`.
#ifndef PENUMBRA_TILES_GLSL
#define PENUMBRA_TILES_GLSL

#include "common/tile_states.glsl"

// How many tiles the widest penumbra of a cascade's receivers reaches.
ivec2 penumbraTiles(uint cascade) {
    float meters = max(valueOf(states.extents[frame.marks / kTileStates][cascade].z), 0.0);
    vec2 tiles = meters / sunfit.cascades[cascade].metersPerTexel / float(1u << frame.lookup.tileShift);
    return ivec2(min(ceil(tiles), float(kSunfitTilesAcross)));
}

#endif
