#version 450
// A penumbra reads far from its pixel, so marks spread that far: here along the rows, and in build_floors.comp down.
#extension GL_GOOGLE_include_directive : require

#define FRAME_BINDING 1
#include "common/frame.glsl"
#include "sunfit/bindings.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 2, std430) buffer TileStateBlock { TileStates states; };
#include "common/penumbra_tiles.glsl"

void main() {
    uint cascade = gl_WorkGroupID.z;
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
    int reach = 1 + penumbraTiles(cascade).x;
    uint key = 0u;
    for (int x = max(tile.x - reach, 0); x <= min(tile.x + reach, int(kSunfitTilesAcross) - 1); ++x) {
        key = max(key, states.needed[frame.marks + stateIndex(cascade, uvec2(x, tile.y))]);
    }
    states.spread[stateIndex(cascade, uvec2(tile))] = key;
}
