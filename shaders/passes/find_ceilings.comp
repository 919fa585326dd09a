#version 450
// For PCSS: the highest caster in each tile, and in each patch of 8 x 8 tiles.
#extension GL_GOOGLE_include_directive : require

layout(constant_id = 0) const uint kMaps = 3u;

#define SUNFIT_MAPS kMaps
#define FRAME_BINDING 4
#include "common/ceilings.glsl"
#include "common/frame.glsl"
#include "common/tile_states.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 5, std430) buffer TileStateBlock { TileStates states; };
#include "common/penumbra_tiles.glsl"

shared uint patchCeiling;

void main() {
    uint cascade = gl_WorkGroupID.z;
    uvec2 tile = gl_GlobalInvocationID.xy;
    patchCeiling = 0u;
    barrier();

    float floorDepth = neededFloor(cascade, tile, true);
    float ceiling = ceilingOfTile(frame.lookup, cascade, tile, floorDepth < kHuge);
    // What lies below the floor is there or not as culling and caching have it, and must not steer the search.
    if (ceiling < floorDepth) ceiling = 0.0;
    states.ceilings[sunfitTileIndex(cascade, 0u, tile)] = ceiling;
    atomicMax(patchCeiling, floatBitsToUint(ceiling));
    barrier();
    if (gl_LocalInvocationIndex == 0u)
        states.ceilings[sunfitTileIndex(cascade, kPatchLevel, gl_WorkGroupID.xy)] = uintBitsToFloat(patchCeiling);
}
