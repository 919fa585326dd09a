#version 450
// Gives every receiver to one of the plan's boxes, and finds the exact light-space bounds of what each box gets.
// With COVERS the receivers are the volumes that the host wants covered.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "common/bounding.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(binding = 2, std430) buffer StateBlock { FitState state; };
#ifdef COVERS
layout(binding = 3, std430) readonly buffer CoverBlock { Cover covers[]; };
#else
layout(binding = 3) uniform texture2D blockImage;
layout(binding = 4) uniform texture2D depthImage;
#endif

// Four keys for each box and one for depth, in several copies so that threads seldom wait for each other.
const uint kDepthKey = 4u * kCascades;
const uint kCopies = 8u;
shared uint keys[(4u * kSunfitMaxCascades + 1u) * kCopies];

void raiseKey(uint index, uint key) {
    uint copy = index * kCopies + gl_LocalInvocationIndex % kCopies;
    if (key > keys[copy]) atomicMax(keys[copy], key);
}

void bound(Piece piece) {
    vec4 rect;
    float depthBelow;
    uint best = boxOfPiece(piece, rect, depthBelow);
    uvec4 rectKeys = keysOfRect(rect);
    [[unroll]] for (uint side = 0u; side < 4u; ++side) raiseKey(4u * best + side, rectKeys[side]);
    raiseKey(kDepthKey, keyOf(depthBelow));
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    for (uint i = thread; i < (kDepthKey + 1u) * kCopies; i += gl_WorkGroupSize.x * gl_WorkGroupSize.y) keys[i] = 0u;
#ifdef COVERS
    barrier();
    uint index = gl_WorkGroupID.x * gl_WorkGroupSize.x * gl_WorkGroupSize.y + thread;
    if (index < frame.coverCount) bound(pieceOfCover(covers[index]));
#else
    uvec2 index = gl_GlobalInvocationID.xy;
    bool inside = all(lessThan(index, frame.regions * kRegionBlocks));
    vec4 block = inside ? texelFetch(blockImage, ivec2(index), 0) : vec4(0.0);
    barrier();
    for (uint pieces = piecesOf(block); pieces != 0u;) bound(takePiece(depthImage, index, block, pieces));
#endif
    barrier();

    uint key = 0u;
    for (uint copy = 0u; thread <= kDepthKey && copy < kCopies; ++copy) key = max(key, keys[thread * kCopies + copy]);
    if (key == 0u) return;
    if (thread == kDepthKey) {
        atomicMax(state.extremes.depthBelow, key);
    } else {
        atomicMax(state.extremes.bounds[thread / 4u][thread % 4u], key);
    }
}
