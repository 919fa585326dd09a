#version 450
// Scores one split of one part: a row for each slot of each fresh candidate.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "gather/planning.glsl"

layout(binding = 12, r32ui) uniform writeonly uimage2D scoreImage;
layout(binding = 13, rgba32f) uniform writeonly image2D lowerImage;
layout(binding = 14, rgba32f) uniform writeonly image2D upperImage;

void main() {
    uint split = gl_GlobalInvocationID.x;
    // Slots lie apart, so that the rows that have nothing to do keep no other waiting.
    uint candidate = gl_GlobalInvocationID.y % kFreshCandidates;
    loadParts(candidate);
    uint name = gl_GlobalInvocationID.y < kFreshCandidates ? partsToSplit().x : partsToSplit().y;
    uint count = name < kSunfitMaxCascades ? kPoints : 0u;

    vec4 lower = kEmptyRect;
    vec4 upper = kEmptyRect;
    uvec2 weights = uvec2(0u);
    for (uint number = 0u; number < count; ++number) {
        uvec3 bins;
        Point point = placedPoint(candidate, number, bins);
        bool inside = point.weight >= 0.0 && point.box == name;
        bool above = isAbove(split, bins);
        lower = mix(lower, unionOf(lower, rectOf(point)), bvec4(inside && !above));
        upper = mix(upper, unionOf(upper, rectOf(point)), bvec4(inside && above));
        weights += uvec2(inside && !above, inside && above) * (unitsOf(point) + 1u);
    }
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    uint budget = count > 0u ? allParts[candidate * kSunfitMaxCascades + name].budget : 0u;
    imageStore(scoreImage, texel, uvec4(scoreOfSplit(split, budget, lower, upper, weights)));
    imageStore(lowerImage, texel, lower);
    imageStore(upperImage, texel, upper);
}
