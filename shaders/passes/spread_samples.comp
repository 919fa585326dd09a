#version 450
// Lays a multisampled depth image out as a larger plain one, each pixel's samples side by side, so that the analysis
// sees them all. The first sample also goes into an image of the same size, for the mask.
#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x = 16, local_size_y = 8) in;

layout(binding = 0, std140) uniform SpreadBlock {
    uvec4 viewport;
    uvec2 samplesAcross;
};
layout(binding = 1) uniform texture2DMS depthImage;
layout(binding = 2, r32f) uniform writeonly image2D allSamples;
layout(binding = 3, r32f) uniform writeonly image2D firstSamples;

layout(constant_id = 0) const uint kSamples = 4u;

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, viewport.zw))) return;
    for (uint i = 0u; i < kSamples; ++i) {
        vec4 depth = texelFetch(depthImage, ivec2(viewport.xy + pixel), int(i));
        imageStore(allSamples, ivec2(pixel * samplesAcross + uvec2(i % samplesAcross.x, i / samplesAcross.x)), depth);
        if (i == 0u) imageStore(firstSamples, ivec2(viewport.xy + pixel), depth);
    }
}
