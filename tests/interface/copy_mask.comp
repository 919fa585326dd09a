#version 450
// Reads a view's own mask as a host's lighting would.
#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform texture2D mask;
layout(binding = 1, r8) uniform writeonly image2D copy;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    imageStore(copy, pixel, texelFetch(mask, pixel, 0));
}
