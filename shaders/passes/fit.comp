#version 450
// The fit, with a thread for each cascade.
#extension GL_GOOGLE_include_directive : require

#include "common/fitting.glsl"

layout(local_size_x = 8) in;

shared uint changed;

void main() {
    uint index = gl_LocalInvocationIndex;
    vec2 distances = visibleDistances(state.extremes.nearness);
    vec2 depths = neededDepths();
    bool keepsOrder = anyFrozen();
    Fitted fitted = fitCascade(index, depths);
    if (index == 0u) changed = 0u;
    barrier();
    atomicOr(changed, storeCascade(index, fitted, keepsOrder));
    barrier();
    if (index == 0u) finishFit(distances, depths, changed, keepsOrder);
}
