// The mask as a picture that a canvas can take.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#include "../../renderer/shaders/blocks.h"

layout(local_size_x = kScreenGroupSide, local_size_y = kScreenGroupSide) in;

layout(binding = 0) uniform texture2D mask;
layout(binding = 1, rgba8) uniform writeonly image2D picture;

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, textureSize(mask, 0)))) return;
    imageStore(picture, pixel, vec4(texelFetch(mask, pixel, 0).rrr, 1));
}
