// Without compute: turns each sun's steps, from shafts.comp, into the slices that fog.glsl describes.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#include "frame.glsl"
// After the frame, which it reads.
#include "fog.glsl"

layout(local_size_x = kScreenGroupSide, local_size_y = kScreenGroupSide) in;

layout(binding = 1, rgba8) uniform writeonly image2DArray shafts;
layout(binding = 2) uniform texture2DArray firstSteps;
layout(binding = 3) uniform texture2DArray secondSteps;

void main() {
    const ivec3 texel = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(texel.xy, frame.shaftColumns))) return;
    float litSoFar = 0.0;
    vec4 shares = vec4(0);
    for (uint layer = 0; layer <= gl_GlobalInvocationID.z % kShaftLayers; ++layer) {
        const ivec3 step = ivec3(texel.xy, layer);
        const bool first = gl_GlobalInvocationID.z < kShaftLayers;
        shares =
            litSharesIn(layer, first ? texelFetch(firstSteps, step, 0) : texelFetch(secondSteps, step, 0), litSoFar);
    }
    imageStore(shafts, texel, shares);
}
