#version 450
// Raises each cascade's extents to what measure_receivers.comp found.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#pragma sunfit thread_bytes 16
#include "gather/maxima.glsl"

layout(binding = 2, std430) buffer ExtentBlock { uvec4 extents[]; };

void main() {
    uint cascade = gl_GlobalInvocationID.x;
    extents[cascade] = max(extents[cascade], keysOfLayer(cascade));
}
