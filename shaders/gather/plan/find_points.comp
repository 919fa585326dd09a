#version 450
// Each cell's two points.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#define WRITES_POINTS
#include "gather/planning.glsl"

layout(binding = 7, rgba32f) uniform writeonly image2D pointImage;

void main() {
    Point near;
    Point far;
    loadCell(gl_GlobalInvocationID.x, near, far);
    imageStore(pointImage, ivec2(gl_GlobalInvocationID.xy),
               gl_GlobalInvocationID.y == 0u ? vec4(near.position, near.weight) : vec4(far.position, far.weight));
}
