#version 450
// Sums up the points.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "gather/planning.glsl"

void main() {
    mat2x3 sums = mat2x3(0.0);
    for (uint cell = 0u; cell < kMaxCells; ++cell)
        sums += sumsOf(pointInCell(cell, 0u)) + sumsOf(pointInCell(cell, 1u));
    vec2 distances = visibleDistances(state.extremes.nearness);
    survey = Survey(distances, angleOfSpread(sums), sums[0].z, castersTop(), uint(surveyIsDue(distances)), uvec2(0u));
}
