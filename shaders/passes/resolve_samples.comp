#version 450
// The exact filter's mask: the share of each pixel's samples that no triangle has shadowed.
#extension GL_GOOGLE_include_directive : require

#define SAMPLES_BINDING 0
#include "common/samples.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

layout(binding = 4, r8) uniform writeonly image2D mask;

void main() {
    uvec2 inBand = gl_GlobalInvocationID.xy;
    if (inBand.x >= tracing.viewport.z || inBand.y >= tracing.rowCount) return;
    uint shade = shades[inBand.y * tracing.viewport.z + inBand.x];
    vec2 lightAndStrength = unpackUnorm4x8(shade).zw;
    float shadowed = float(bitCount(shade & 0xFFFFu)) / float(tracing.subsampleCount);
    imageStore(mask, ivec2(tracing.viewport.xy + inBand + uvec2(0u, tracing.firstRow)),
               vec4(lightAndStrength.x * (1.0 - lightAndStrength.y * shadowed)));
}
