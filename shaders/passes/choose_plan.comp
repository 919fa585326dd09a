#version 450
// Takes one of plan.comp's candidates, where nothing orders one group's writes before another's reads.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "common/plan_choice.glsl"

layout(local_size_x = 1) in;

void main() {
    vec2 distances = visibleDistances(state.extremes.nearness);
    takePlanAlone(distances, surveyIsDue(distances), castersTop());
}
