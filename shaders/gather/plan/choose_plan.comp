#version 450
// Takes one candidate as the frame's plan.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "gather/planning.glsl"

void main() { takePlanAlone(survey.distances, survey.surveyed != 0u, survey.castersTop); }
