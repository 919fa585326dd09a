#version 450
// Takes one candidate as the frame's plan.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "gather/planning.glsl"

void main() {
    bool surveyed = survey.surveyed != 0u;
    bool anyVisible = survey.distances.x <= survey.distances.y;
    uint candidate = surveyed ? choose(survey.distances) : history.betterHeld;
    for (uint box = 0u; box < kSunfitMaxCascades; ++box)
        takeBox(box, state.candidates[candidate].boxes[box], anyVisible);
    takeCandidate(candidate, anyVisible, surveyed, survey.castersTop);
}
