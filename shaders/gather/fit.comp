#version 450
// As ../passes/fit.comp, in one thread.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "common/fitting.glsl"

void main() {
    vec2 distances = visibleDistances(state.extremes.nearness);
    vec2 depths = neededDepths();
    Fitted all[kSunfitMaxCascades];
    for (uint index = 0u; index < kSunfitMaxCascades; ++index) all[index] = fitCascade(index, depths);
    uint changed = 0u;
    for (uint index = 0u; index < kSunfitMaxCascades; ++index) changed |= storeCascade(index, all[index], anyFrozen());
    finishFit(distances, depths, changed, anyFrozen());
}
