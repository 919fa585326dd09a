#version 450
// The fit, with a thread for each cascade. It leaves the extremes empty for the next frame.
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
    state.extremes.bounds[index] = uvec4(0u);
    barrier();
    if (index != 0u) return;
    finishFit(distances, depths, changed, keepsOrder);
    state.extremes.nearness = uvec2(0u);
    state.extremes.depthBelow = 0u;
}
