#version 450
// Gives every receiver to one of the plan's boxes, and finds the exact light-space bounds of what each box gets.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#define FRAME_BINDING 0
#include "common/boxes.glsl"
#include "common/pieces.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 0) const uint kCascades = 4u;

layout(binding = 1, std140) uniform PlanBlock { Plan boundPlan; };
Plan plan = boundPlan;
layout(binding = 2) uniform texture2D blockImage;
layout(binding = 3) uniform texture2D depthImage;
layout(binding = 4, std430) buffer StateBlock { FitState state; };

// Four keys for each box and one for depth, in several copies so that threads seldom wait for each other.
const uint kDepthKey = 4u * kCascades;
const uint kCopies = 8u;
shared uint keys[(kDepthKey + 1u) * kCopies];

void raiseKey(uint index, uint key) {
    uint copy = index * kCopies + gl_LocalInvocationIndex % kCopies;
    if (key > keys[copy]) atomicMax(keys[copy], key);
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    for (uint i = thread; i < (kDepthKey + 1u) * kCopies; i += gl_WorkGroupSize.x * gl_WorkGroupSize.y) keys[i] = 0u;
    uvec2 index = gl_GlobalInvocationID.xy;
    bool inside = all(lessThan(index, frame.regions * kRegionBlocks));
    vec4 block = inside ? texelFetch(blockImage, ivec2(index), 0) : vec4(0.0);
    barrier();

    mat3 toLight = lightFromWorld(plan.across.xyz);
    for (uint pieces = piecesOf(block); pieces != 0u;) {
        Piece piece = takePiece(depthImage, index, block, pieces);
        vec3 from = toLight * piece.from;
        vec3 to = toLight * piece.to;
        vec3 low = min(from, to) - piece.radiusMeters;
        vec4 rect = vec4(low.xy, max(from, to).xy + piece.radiusMeters);

        uint best = 0u;
        float bestScore = kHuge;
        [[unroll]] for (uint box = 0u; box < kCascades; ++box) {
            float score = scoreOfBox(plan.boxes[box], rect, plan.held != 0u);
            if (score < bestScore) best = box;
            bestScore = min(bestScore, score);
        }
        uvec4 rectKeys = keysOfRect(rect);
        [[unroll]] for (uint side = 0u; side < 4u; ++side) raiseKey(4u * best + side, rectKeys[side]);
        raiseKey(kDepthKey, keyOf(-low.z));
    }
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
