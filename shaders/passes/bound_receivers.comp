#version 450
// Gives every receiver to one of the plan's boxes, and finds the exact light-space bounds of what each box gets.
// With COVERS the receivers are the volumes that the host wants covered.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#define FRAME_BINDING 0
#include "common/boxes.glsl"
#include "common/pieces.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 0) const uint kCascades = 4u;
layout(constant_id = 1) const bool kPenumbras = false;

layout(binding = 1, std140) uniform PlanBlock { Plan boundPlan; };
#ifdef SUNFIT_WEB
#define plan boundPlan
#else
Plan plan = boundPlan;
#endif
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
    mat2x3 around = boxAround(piece, transpose(lightFromWorld(plan.across.xyz)), vec3(0.0), vec3(1.0));
    float margin = kPenumbras ? penumbraOf(piece, plan.castersTop) : 0.0;
    vec4 rect = vec4(around[0].xy - margin, around[1].xy + margin);

    uint best = 0u;
    float bestScore = kHuge;
    [[unroll]] for (uint box = 0u; box < kCascades; ++box) {
        float score = scoreOfBox(plan.boxes[box], rect, plan.held != 0u);
        if (score < bestScore) best = box;
        bestScore = min(bestScore, score);
    }
    uvec4 rectKeys = keysOfRect(rect);
    [[unroll]] for (uint side = 0u; side < 4u; ++side) raiseKey(4u * best + side, rectKeys[side]);
    raiseKey(kDepthKey, keyOf(-around[0].z));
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
