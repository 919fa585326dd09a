// The mask of one camera, from maps that were fitted to another.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#include "../../../renderer/shaders/frame.glsl"

#define SUNFIT_FIRST_BINDING 4
#include "sunfit/lookup.glsl"

layout(local_size_x = kScreenGroupSide, local_size_y = kScreenGroupSide) in;
layout(binding = 1) uniform texture2D depthImage;
layout(binding = 2) uniform texture2D normalImage;
layout(binding = 3, r8) uniform writeonly image2D mask;

float visibilityAt(ivec2 pixel) {
    const float depth = texelFetch(depthImage, pixel, 0).r;
    if (depth == frame.backgroundDepth) return 1.0;
    const vec3 position = relativeAt(pixel, depth);
    const vec3 normal = normalize(texelFetch(normalImage, pixel, 0).xyz * 2.0 - 1.0);
    // The fit knows only the errors of its own camera's depth, so this camera's are covered here.
    const float pixelMeters = distance(position, relativeAt(pixel + ivec2(1, 0), depth));
    return sunfitVisibility(position + normal * 0.1 * pixelMeters, normal);
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, frame.viewportSize))) imageStore(mask, pixel, vec4(visibilityAt(pixel)));
}
