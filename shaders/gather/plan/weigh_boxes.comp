#version 450
// Gives each box the weight of the points that would read it, as its pivot's W, and the heaviest as its pivot.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#pragma sunfit thread_bytes 32
#include "gather/planning.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint candidate = index / kSunfitMaxCascades;
    uint own = index % kSunfitMaxCascades;
    loadBoxes(candidate);

    uint units = 0u;
    uint heaviest = 0u;
    uint count = own < kCascades && isDrawnUp(candidate) ? kPoints : 0u;
    for (uint number = 0u; number < count; ++number) {
        Point point = placedPoint(candidate, number);
        if (point.weight < 0.0 || bestBoxFor(point, false) != own) continue;
        units += unitsOf(point);
        heaviest = max(heaviest, rankOf(point, number));
    }
    vec3 pivot = allBoxes[index].pivot.xyz;
    if (heaviest != 0u) pivot = pointNumbered(numberOfRank(heaviest), mat3(1.0)).position;
    allBoxes[index].pivot = vec4(pivot, float(units) / kWeightUnits);
}
