// The warp's span and the blur's shape, for variance maps.
#ifndef MOMENT_BLUR_GLSL
#define MOMENT_BLUR_GLSL

#include "common/keys.glsl"
#include "sunfit/layout.glsl"
// After the fit's layout, which it uses.
#include "common/view_layout.glsl"

// Variance maps have little precision to spare, so each cascade's warp spans only the depths of its own receivers.
// `keys` are its TileStates::extents.
vec4 momentSpanOf(SunfitCascade cascade, uvec4 keys) {
    vec2 depths = keys.x != 0u ? vec2(-valueOf(keys.x), valueOf(keys.y)) : vec2(0.0, 1.0);
    // Casters above all receivers must still stand clear of them.
    float room = 0.05 * (depths.y - depths.x) + 16.0 * cascade.rampMeters * cascade.depthPerMeter;
    depths += vec2(-0.1 * room, room);
    return vec4(vec2(-2.0, depths.x + depths.y) / (depths.y - depths.x), 0.0, 0.0);
}

vec4 momentsOf(vec2 warped) { return vec4(warped, warped * warped); }

// Along each axis, a texel weighs the radius less its distance.
struct Tent {
    vec2 radius;
    ivec2 apron;  // Texels each way.
    vec2 total;
};

Tent tentOf(vec2 blurTexels) {
    vec2 radius = clamp(blurTexels, 1.5, kWidestBlurTexels + 1.0);
    ivec2 apron = ivec2(ceil(radius)) - 1;
    return Tent(radius, apron, vec2(2 * apron + 1) * radius - vec2(apron * (apron + 1)));
}

#endif
