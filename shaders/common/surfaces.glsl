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

const float kNoNeighbor = 4.0;
// Radians. More would light faces that are plainly turned from the sun.
const float kMostDoubt = 0.5;

// Nearness is linear across a plane, so the side whose two pixels point at this one is on the same triangle. Returns
// the change over one step, and by how much the better side misses.
vec2 changeAlong(ivec2 pixel, ivec2 offset, float nearness) {
    vec2 near = vec2(nearnessAt(pixel - offset), nearnessAt(pixel + offset));
    vec2 far = vec2(nearnessAt(pixel - 2 * offset), nearnessAt(pixel + 2 * offset));
    vec2 changes = vec2(nearness - near.x, near.y - nearness);
    vec2 misses = mix(vec2(kNoNeighbor), abs(2.0 * near - far - nearness), greaterThan(near, vec2(0.0)));
    // The second term settles it where neither side is on this surface for two pixels.
    vec2 scores = misses + 0.02 * abs(changes);
    vec2 better = scores.x < scores.y ? vec2(changes.x, misses.x) : vec2(changes.y, misses.y);
    return better.y == kNoNeighbor ? vec2(0.0, kNoNeighbor) : better;
}

// Nearness for each pixel along `axis`, and how far off rounding, and the surface's own shape, may leave that.
struct Slope {
    float value;
    float rounding;
    float doubt;
};

// Coarse depth is a staircase, which only longer steps see as a slope. A step counts if it agrees with the shorter one
// before it, since otherwise it has left the surface.
Slope slopeAlong(ivec2 pixel, ivec2 axis, float nearness, float rounding, float wantedRounding) {
    vec2 change = changeAlong(pixel, axis, nearness);
    Slope slope = Slope(change.x, 2.0 * rounding, max(change.y - 2.0 * rounding, 0.0));
    for (float stepPixels = 2.0; stepPixels <= 16.0 && slope.rounding > wantedRounding; stepPixels *= 2.0) {
        change = changeAlong(pixel, axis * int(stepPixels), nearness);
        if (change.y > 2.0 * rounding || abs(change.x / stepPixels - slope.value) > slope.rounding) break;
        slope.value = change.x / stepPixels;
        slope.rounding = 2.0 * rounding / stepPixels;
    }
    return slope;
}

// Fetched beside the depth, so that the two wait for memory together.
vec4 normalTexelAt(ivec2 pixel) { return texelFetch(normalImage, pixel + ivec2(frame.camera.viewport.xy), 0); }

Surface surfaceWithNormal(ivec2 pixel, float nearness, vec4 normalTexel) {
    return Surface(positionAt(vec2(pixel) + 0.5, nearness), normalize(normalOfTexel(normalTexel)),
                   frame.lookup.normalError);
}

Surface surfaceFromDepth(ivec2 pixel, float nearness) {
    Surface surface;
    surface.position = positionAt(vec2(pixel) + 0.5, nearness);
    float viewDistance = distanceOf(surface.position);
    float rounding = distanceErrorAt(viewDistance) / metersPerNearnessAt(viewDistance);
    float nearnessPerPixel = pixelWidthAt(viewDistance) / metersPerNearnessAt(viewDistance);
    Slope across = slopeAlong(pixel, ivec2(1, 0), nearness, rounding, 0.05 * nearnessPerPixel);
    Slope down = slopeAlong(pixel, ivec2(0, 1), nearness, rounding, 0.05 * nearnessPerPixel);
    surface.normal = normalOfPlane(vec2(pixel) + 0.5, nearness, vec2(across.value, down.value));

    // An error along the ray tilts a surface least when it is seen edge-on.
    vec3 ray = frame.camera.perspective != 0u ? normalize(surface.position) : frame.lookup.viewDistance.xyz;
    float radiansPerSlope = abs(dot(surface.normal, ray)) / nearnessPerPixel;
    float error = min(max(across.rounding, down.rounding) * radiansPerSlope + 0.002, 1.0);
    float doubt = min(max(across.doubt, down.doubt) * radiansPerSlope, kMostDoubt);

    // A face that may as well be turned to the sun is taken to be, and the map decides.
    vec3 towardSun = frame.lookup.towardSun.xyz;
    float cosine = dot(surface.normal, towardSun);
    float leeway = min(error + doubt, kMostDoubt);
    if (abs(cosine) < leeway) surface.normal = normalize(surface.normal + towardSun * (leeway - cosine));
    surface.normalError = max(error, min(doubt, 0.5 * dot(surface.normal, towardSun)));
    return surface;
}

#endif
