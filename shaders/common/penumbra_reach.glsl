// A penumbra's reach in tiles.
#ifndef PENUMBRA_REACH_GLSL
#define PENUMBRA_REACH_GLSL

#include "common/frame.glsl"
#include "sunfit/bindings.glsl"

ivec2 tilesOfPenumbra(uint cascade, uint metersKey) {
    vec2 tiles =
        max(valueOf(metersKey), 0.0) / sunfit.cascades[cascade].metersPerTexel / float(1u << frame.lookup.tileShift);
    return ivec2(min(ceil(tiles), float(kSunfitTilesAcross)));
}

#endif
