// Boxes in the light's plane: who gets a receiver, and how a box keeps its size while its receivers move.
#ifndef BOXES_GLSL
#define BOXES_GLSL

#include "common/frame.glsl"

// Into the light's space, from a unit X axis across the sun's rays. Z is toward the sun.
mat3 lightFromWorld(vec3 across) {
    vec3 towardSun = frame.lookup.towardSun.xyz;
    return transpose(mat3(across, cross(towardSun, across), towardSun));
}

// Errors grow with the sum of a texel's sides.
float sizeOf(vec4 rect) { return mix(rect.z - rect.x + rect.w - rect.y, 0.0, isEmpty(rect)); }

// How far `rect` sticks out of `box`.
float overhang(vec4 box, vec4 rect) {
    vec2 outside = max(max(box.xy - rect.xy, rect.zw - box.zw), 0.0);
    return outside.x + outside.y;
}

// The lowest score takes the receiver. Of the boxes that hold it, a fresh plan takes the finest, to draw the others
// tight; a held one takes the coarsest, which leaves the finer free to move. Else the box whose growth harms least.
float scoreOfBox(PlannedBox box, vec4 rect, bool held) {
    float outside = overhang(box.bounds, rect);
    float size = sizeOf(box.bounds) + 1e-20;
    float score = mix(mix(-1.0 / size, -size, held), outside * (box.pivot.w + 0.02), outside > 0.0);
    return mix(score, kHuge, isEmpty(box.bounds));
}

// Receivers stay this many texels inside their cascade: the filter's reach, and enough of the border to blend in.
float marginTexels() { return frame.lookup.reachTexels + 0.25 * frame.lookup.blendTexels; }
float usableTexels() { return frame.lookup.resolution - 2.0 * marginTexels(); }

// As a box's weight, it sends receivers to any other box sooner than make this one grow.
const float kImmovable = 1e9;
// Finer texels than this show nothing more, and strain single precision.
const float kLeastTexelPixels = 1.0 / 32.0;

float leastBoxMeters(vec3 pivot) {
    return usableTexels() * max(kLeastTexelPixels * abs(pixelWidthAt(distanceOf(pivot))), frame.leastTexelMeters);
}

// The smallest texel, in steps of 2^(1/8), with which a cascade spans `meters` wherever the grid's phase falls.
vec2 steppedTexel(vec2 meters) { return exp2(ceil(8.0 * log2(meters / (usableTexels() - 2.0))) / 8.0); }

// `box`, moved so that it holds `needed`, and grown if that is not enough. Both go a little further than they must, so
// that they happen seldom.
vec4 settled(vec4 box, vec4 needed) {
    if (isEmpty(needed) || overhang(box, needed) == 0.0) return box;
    vec2 size = box.zw - box.xy;
    vec2 neededSize = needed.zw - needed.xy;
    bvec2 grows = greaterThan(neededSize, size * (1.0 - 1.5 / usableTexels()));
    size = mix(size, steppedTexel(neededSize * 1.06) * usableTexels(), grows);
    vec2 spare = min(0.5 * (size - neededSize), 0.03 * size);
    vec2 low = min(max(0.5 * (box.xy + box.zw - size), needed.zw + spare - size), needed.xy - spare);
    return vec4(low, low + size);
}

#endif
