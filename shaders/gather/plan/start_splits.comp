#version 450
// Gives each fresh candidate one part, which holds all of its points.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#pragma sunfit thread_bytes 32
#include "gather/planning.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint candidate = index / kSunfitMaxCascades;
    bool first = index % kSunfitMaxCascades == 0u && isDrawnUp(candidate);
    vec4 all = kEmptyRect;
    for (uint number = 0u; number < (first ? kPoints : 0u); ++number) {
        Point point = placedPoint(candidate, number);
        if (point.weight >= 0.0) all = unionOf(all, rectOf(point));
    }
    allParts[index] = partAround(all, survey.distances, first ? kCascades : 0u);
}
