#version 450
// Takes each slot's best split. Every thread works out all of its candidate's parts, and keeps one.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#pragma sunfit thread_bytes 32
#include "gather/planning.glsl"

layout(binding = 12) uniform utexture2D scoreImage;
layout(binding = 13) uniform texture2D lowerImage;
layout(binding = 14) uniform texture2D upperImage;

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint candidate = index / kSunfitMaxCascades;
    loadParts(candidate);
    FOR_CASCADES(name) parts[name].lastSplit = 0u;
    uvec2 names = partsToSplit();
    for (uint slot = 0u; slot < kSlots && names[slot] < kSunfitMaxCascades; ++slot) {
        uint row = slot * kFreshCandidates + candidate;
        uint best = 0xFFFFFFFFu;
        for (uint split = 0u; split < kSplitsPerPart; ++split)
            best = min(best, texelFetch(scoreImage, ivec2(split, row), 0).x);
        ivec2 texel = ivec2(splitOfScore(best), row);
        applySplit(names[slot], best, texelFetch(lowerImage, texel, 0), texelFetch(upperImage, texel, 0));
    }
    if (index % kSunfitMaxCascades < kCascades) allParts[index] = parts[index % kSunfitMaxCascades];
}
