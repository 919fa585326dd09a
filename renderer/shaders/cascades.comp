// Tints each pixel by the cascade that it reads, over plain shading.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "screen.glsl"

#define SUNFIT_FIT_BINDING 5
#include "sunfit/cascades.glsl"

const vec3 kTints[8] = vec3[](vec3(0.9, 0.2, 0.15), vec3(0.2, 0.75, 0.2), vec3(0.15, 0.35, 0.95), vec3(0.95, 0.8, 0.1),
                              vec3(0.8, 0.2, 0.85), vec3(0.1, 0.8, 0.85), vec3(0.95, 0.4, 0.05), vec3(0.35, 0.15, 0.7));

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inViewport(pixel)) return;
    const float depth = fetch(depthImage, pixel).r;
    vec3 color = vec3(1);
    if (depth != frame.backgroundDepth) {
        const uint cascade = sunfitCascadeAt(relativeAt(pixel, depth));
        const vec3 normal = triangleNormalAt(pixel);
        const float sun = fetch(maskImage, pixel).r * (0.35 + 0.35 * max(dot(normal, frame.towardSun), 0.0));
        color = (cascade < kTints.length() ? kTints[cascade] : vec3(0.5)) * (0.22 + 0.08 * normal.y + sun);
    }
    imageStore(picture, pixel, vec4(srgbFromLinear(color), 1));
}
