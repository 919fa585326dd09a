// Positions through the fit's rows.
#ifndef SUNFIT_ROWS_GLSL
#define SUNFIT_ROWS_GLSL

#include "layout.glsl"

float sunfitApply(vec4 row, vec3 position) { return dot(row.xyz, position) + row.w; }

// Texel X, texel Y and depth.
vec3 sunfitProject(SunfitCascade cascade, vec3 position) {
    return vec3(sunfitApply(cascade.texelX, position), sunfitApply(cascade.texelY, position),
                sunfitApply(cascade.depth, position));
}

// Texels from a lookup to the farthest centre that it reads, with room for rounding.
float sunfitReach(SunfitLookup lookup) { return float(lookup.filterRadius) + 0.25; }

// 0 where the filter would leave the map, rising to 1 across the border.
float sunfitCascadeWeight(SunfitLookup lookup, vec2 texel) {
    vec2 inside = min(texel, lookup.resolution - texel);
    return clamp((min(inside.x, inside.y) - sunfitReach(lookup)) * (1.0 / lookup.blendTexels), 0.0, 1.0);
}

// Single precision misplaces a vertex by a share of its coordinates. Casters sink by this share, so that a plane
// kilometres wide does not shade itself.
const float kSunfitSinkPerMeter = 1.0 / 1048576.0;

#endif
