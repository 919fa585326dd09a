#version 450
// Raises the fit's extremes to what bound_receivers.comp found.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "gather/maxima.glsl"
#include "sunfit/layout.glsl"
// After the fit's layout, which it uses.
#include "common/view_layout.glsl"

layout(constant_id = 0) const uint kCascades = 4u;
layout(binding = 2, std430) buffer StateBlock { FitState state; };

void main() {
    atomicMax(state.extremes.depthBelow, keysOfLayer(0u).x);
    for (uint box = 0u; box < kCascades; ++box)
        state.extremes.bounds[box] = max(state.extremes.bounds[box], keysOfLayer(box + 1u));
}
