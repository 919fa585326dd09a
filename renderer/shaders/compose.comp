// Adds the see-through surfaces to one lit sample, and writes the average of the samples so far. It is apart from the
// lighting because WebGL2 gives a shader 16 textures.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "screen.glsl"
#include "sky.glsl"
// After the sky, which it reads.
#include "shading.glsl"
// After the tone curve, which it applies.
#define LAYERS_BINDING 8
#include "layers.glsl"

layout(binding = 4) uniform texture2D opaqueImage;
layout(binding = 5) uniform texture2D earlierSums;
layout(binding = 6, rgba32f) uniform writeonly image2D sums;
layout(binding = 7, rgba8) uniform writeonly image2D picture;

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inViewport(pixel)) return;
    // Averaging after the tone curve keeps bright edges smooth.
    vec3 sum = withLayers(pixel, texelFetch(opaqueImage, pixel, 0).rgb);
    if (frame.sampleIndex > 0) sum += texelFetch(earlierSums, pixel, 0).rgb;
    imageStore(sums, pixel, vec4(sum, 1));
    imageStore(picture, pixel, vec4(srgbFromLinear(sum / float(frame.sampleIndex + 1)), 1));
}
