#version 450
// Finds the tiles that lookups will read, and in each the lowest receiver: nothing below that can shade anything.
// With COVERS the receivers are the volumes that the host wants covered, a whole group to each piece.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#define FRAME_BINDING 1
#include "common/marking.glsl"
#include "common/tile_states.glsl"

#ifndef SUNFIT_IN_RUNS
layout(local_size_x = 8, local_size_y = 8) in;
#endif

layout(binding = 2, std430) buffer TileStateBlock { TileStates states; };
#ifdef COVERS
layout(binding = 3, std430) readonly buffer CoverBlock { Cover covers[]; };
#else
layout(binding = 3) uniform texture2D blockImage;
layout(binding = 4) uniform texture2D depthImage;
#endif

void markTiles(uint cascade, mat2x3 around) {
    // Every mark later spreads to the tiles around it, so most pieces make only one.
    vec2 middle = clamp(0.5 * around[0].xy + 0.5 * around[1].xy, 0.0, frame.lookup.resolution - 1.0);
    float inset = float(1u << frame.lookup.tileShift) - frame.lookup.reachTexels;
    ivec4 tiles = sunfitTilesUnder(frame.lookup, min(around[0].xy + inset, middle), max(around[1].xy - inset, middle));
#ifdef COVERS
    ivec2 stride = ivec2(gl_WorkGroupSize.xy);
    tiles.xy += ivec2(gl_LocalInvocationID.xy);
    if (tiles.x > tiles.z) return;
#else
    ivec2 stride = ivec2(1);
#endif
    for (ivec2 tile = tiles.xy; tile.y <= tiles.w;
         tile = tile.x + stride.x <= tiles.z ? ivec2(tile.x + stride.x, tile.y) : ivec2(tiles.x, tile.y + stride.y)) {
        atomicMax(states.needed[frame.marks + stateIndex(cascade, uvec2(tile))], keyOf(-around[0].z));
    }
}

#ifdef SUNFIT_IN_RUNS
#include "runs/mark_tiles.glsl"
#else
shared uint groupExtents[kSunfitMaxCascades][3];

void raiseExtent(uint cascade, uint which, float value) {
    if (keyOf(value) > groupExtents[cascade][which]) atomicMax(groupExtents[cascade][which], keyOf(value));
}

void main() {
    uint cascade = gl_LocalInvocationID.y;
    uint which = gl_LocalInvocationID.x;
    if (kSoftFilter != 0u) {
        if (which < 3u) groupExtents[cascade][which] = 0u;
        barrier();
    }
#ifdef COVERS
    uint index = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (index < frame.coverCount) markPiece(pieceOfCover(covers[index]));
#else
    vec4 block = texelFetch(blockImage, ivec2(gl_GlobalInvocationID.xy), 0);
    for (uint pieces = piecesOf(block); pieces != 0u;)
        markPiece(takePiece(depthImage, gl_GlobalInvocationID.xy, block, pieces));
#endif
    if (kSoftFilter == 0u) return;
    barrier();
    if (which < 3u && groupExtents[cascade][which] != 0u)
        atomicMax(states.extents[frame.marks / kTileStates][cascade][which], groupExtents[cascade][which]);
}
#endif
