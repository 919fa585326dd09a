#version 450
// As passes/bound_receivers.comp.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "common/bounding.glsl"

layout(binding = 2, std430) buffer StateBlock { FitState state; };
layout(binding = 3) uniform texture2D blockImage;
layout(binding = 4) uniform texture2D depthImage;

vec4 bounds[kSunfitMaxCascades];
float deepest = -kHuge;

void take(Piece piece) {
    vec4 rect;
    float depthBelow;
    uint best = boxOfPiece(piece, rect, depthBelow);
    FOR_CASCADES(box) bounds[box] = mix(bounds[box], unionOf(bounds[box], rect), bvec4(box == best));
    deepest = max(deepest, depthBelow);
}

#include "runs/pieces.glsl"

void main() {
    FOR_CASCADES(box) bounds[box] = kEmptyRect;
    takePiecesOfRun();
    FOR_CASCADES(box) {
        uvec4 keys = isEmpty(bounds[box]) ? uvec4(0u) : keysOfRect(bounds[box]);
        for (uint side = 0u; side < 4u; ++side) atomicMax(state.extremes.bounds[box][side], keys[side]);
    }
    if (deepest > -kHuge) atomicMax(state.extremes.depthBelow, keyOf(deepest));
}
