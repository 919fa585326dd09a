#version 450
// For PCSS: the highest caster in each tile.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "common/ceilings.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 2, r32f) uniform writeonly image2DArray ceilingImage;

void main() {
    float ceiling = ceilingOfTile(sunfit.lookup, gl_GlobalInvocationID.z, gl_GlobalInvocationID.xy, true);
    imageStore(ceilingImage, ivec3(gl_GlobalInvocationID), vec4(ceiling));
}
