// Tints each pixel by the cascade that it reads, over plain shading.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "screen.glsl"

#define SUNFIT_FIT_BINDING 5
#include "sunfit/cascades.glsl"

layout(binding = 4, rgba8) uniform writeonly image2D picture;

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inViewport(pixel)) return;
    const float depth = fetch(depthImage, pixel).r;
    vec3 color = vec3(1);
    if (depth != frame.backgroundDepth) {
        const uint cascade = sunfitCascadeAt(relativeAt(pixel, depth));
        const vec3 normal = triangleNormalAt(pixel);
        const float sun = fetch(maskImage, pixel).r * (0.35 + 0.35 * max(dot(normal, frame.towardSun), 0.0));
        color =
            (cascade < kCascadeTints.length() ? kCascadeTints[cascade] : vec3(0.5)) * (0.22 + 0.08 * normal.y + sun);
    }
    imageStore(picture, pixel, vec4(srgbFromLinear(color), 1));
}
