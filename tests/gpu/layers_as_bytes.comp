// The floats of three 4 x 2 layers, one under another, a byte in each channel.
#version 450
#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x = 4, local_size_y = 6) in;

layout(binding = 0) uniform texture2DArray layers;
layout(binding = 1, rgba8) uniform writeonly image2D bytes;

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    const uint bits = floatBitsToUint(texelFetch(layers, ivec3(texel.x, texel.y % 2, texel.y / 2), 0).r);
    imageStore(bytes, texel, vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0);
}
