#version 450
// One step of the ping-pong over maxima.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "gather/maxima.glsl"

layout(binding = 2, rgba32f) uniform writeonly image2DArray destination;

void main() {
    imageStore(destination, ivec3(gl_GlobalInvocationID), maximaOf(gl_GlobalInvocationID.xy, gl_GlobalInvocationID.z));
}
