#version 450
// Moves each point to its side of the last split, and finds its bins there.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#pragma sunfit thread_bytes 32
#include "gather/planning.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint firstPart = index / kMostPoints * kSunfitMaxCascades;
    PlacedPoint placed = placedPoints[index];
    uint box = placed.boxAndBins & 7u;
    box += stepOfSplit(allParts[firstPart + box].lastSplit, binsIn(placed.boxAndBins));
    uvec3 bins = binsOf(vec3(placed.place, placed.depthKey), allParts[firstPart + box]);
    placedPoints[index].boxAndBins = box | bins.x << 3 | bins.y << 8 | bins.z << 13;
}
