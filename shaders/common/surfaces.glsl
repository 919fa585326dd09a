// The surface that a pixel sees, from the host's depth at binding 5 and normals at 6.
#ifndef SURFACES_GLSL
#define SURFACES_GLSL

#include "common/frame.glsl"

layout(binding = 5) uniform texture2D depthImage;
layout(binding = 6) uniform texture2D normalImage;

struct Surface {
    vec3 position;
    vec3 normal;
    float normalError;
};

// 0 outside the viewport.
float nearnessAt(ivec2 pixel) {
    ivec2 inside = clamp(pixel, ivec2(0), ivec2(frame.camera.viewport.zw) - 1);
    float nearness = nearnessOf(texelFetch(depthImage, inside + ivec2(frame.camera.viewport.xy), 0).x);
    return inside == pixel ? nearness : 0.0;
}

// Nearness is linear across a plane, so the side whose two pixels point at this one is on the same triangle. Returns
// the change over one step.
float changeAlong(ivec2 pixel, ivec2 offset, float nearness) {
    vec2 near = vec2(nearnessAt(pixel - offset), nearnessAt(pixel + offset));
    vec2 far = vec2(nearnessAt(pixel - 2 * offset), nearnessAt(pixel + 2 * offset));
    vec2 changes = vec2(nearness - near.x, near.y - nearness);
    // The second term settles it where neither side is on this surface for two pixels.
    vec2 misses = mix(vec2(4.0), abs(2.0 * near - far - nearness) + 0.02 * abs(changes), greaterThan(near, vec2(0.0)));
    if (min(misses.x, misses.y) == 4.0) return 0.0;
    return misses.x < misses.y ? changes.x : changes.y;
}

Surface surfaceAt(ivec2 pixel, float nearness, bool hasNormals) {
    Surface surface;
    surface.position = positionAt(vec2(pixel) + 0.5, nearness);
    if (hasNormals) {
        surface.normal = normalize(normalOfTexel(texelFetch(normalImage, pixel + ivec2(frame.camera.viewport.xy), 0)));
        surface.normalError = frame.lookup.normalError;
        return surface;
    }

    // Coarse depth is a staircase, which only longer steps see as a slope.
    float viewDistance = distanceOf(surface.position);
    float errorPixels = 2.0 * distanceErrorAt(viewDistance) / pixelWidthAt(viewDistance);
    float stepPixels = clamp(ceil(errorPixels / 0.05), 1.0, 12.0);
    vec2 gradient =
        vec2(changeAlong(pixel, ivec2(stepPixels, 0), nearness), changeAlong(pixel, ivec2(0, stepPixels), nearness));
    surface.normal = normalOfPlane(vec2(pixel) + 0.5, nearness, gradient / stepPixels);
    // An error along the ray tilts a surface least when it is seen edge-on.
    vec3 ray = frame.camera.perspective != 0u ? normalize(surface.position) : frame.lookup.viewDistance.xyz;
    surface.normalError = min(errorPixels / stepPixels * abs(dot(surface.normal, ray)) + 0.002, 1.0);
    return surface;
}

#endif
