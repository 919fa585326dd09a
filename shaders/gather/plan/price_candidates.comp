#version 450
// Writes the candidates that were drawn up, with their costs.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "gather/planning.glsl"

void main() {
    for (uint candidate = 0u; candidate < kCandidates; ++candidate) {
        if (!isDrawnUp(candidate)) continue;
        vec3 across = acrossOf(candidate, survey.angle);
        float cost = 0.0;
        for (uint box = 0u; box < kCascades; ++box) {
            PlannedBox weighed = allBoxes[candidate * kSunfitMaxCascades + box];
            vec4 unsettled = heldBoxOf(candidate, box, history.grids[box], lightFromWorld(across)).bounds;
            storeBox(candidate, box, weighed, weighed.pivot.w, unsettled);
            cost += costOfBox(candidate, weighed, weighed.pivot.w);
        }
        storeCandidate(candidate, across, cost);
    }
}
