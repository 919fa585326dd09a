#version 450
// Each point in each candidate's plane.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#pragma sunfit thread_bytes 32
#include "gather/planning.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    mat3 toLight = toLightOf(index / kMostPoints);
    Point point = pointNumbered(min(index % kMostPoints, kPoints - 1u), toLight);
    placeInPlane(point, toLight, survey.castersTop);
    placedPoints[index] = PlacedPoint(point.keys.xy, point.weight, 0u, point.halfSize, point.keys.z, 0u);
}
