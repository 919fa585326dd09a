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

// How far along its normal a position that was rebuilt from the depth buffer can be from its triangle.
float sunfitLiftOf(SunfitLookup lookup, vec3 position, vec3 normal) {
    float viewDistance = sunfitApply(lookup.viewDistance, position);
    vec4 error = lookup.distanceError;
    return error.x * abs(dot(lookup.viewDistance.xyz, normal)) +
           (error.y + error.z * viewDistance) * abs(dot(position, normal)) + lookup.lift.x +
           lookup.lift.y * viewDistance;
}

// 0 where the filter would leave the cascade, rising to 1 across the border.
float sunfitCascadeWeight(SunfitLookup lookup, vec2 texel, vec2 marginTexels) {
    vec2 inside = min(texel, lookup.resolution - texel) - marginTexels;
    return clamp((min(inside.x, inside.y) - lookup.reachTexels) * (1.0 / lookup.blendTexels), 0.0, 1.0);
}

// The cascade's first texel in the maps' images, and its layer.
vec3 sunfitSquareOf(SunfitLookup lookup, uint cascade) {
    float row = floor((float(cascade) + 0.5) * (1.0 / max(lookup.atlasColumns, 1.0)));
    vec2 inAtlas = vec2(float(cascade) - row * lookup.atlasColumns, row) * lookup.resolution;
    return mix(vec3(0.0, 0.0, cascade), vec3(inAtlas, 0.0), bvec3(lookup.atlasColumns > 0.0));
}

// The radius of the widest penumbra that can fall on a position.
float sunfitPenumbraMeters(SunfitLookup lookup, float castersTop, vec3 position) {
    float widest = lookup.widestPenumbra.x + lookup.widestPenumbra.y * abs(sunfitApply(lookup.viewDistance, position));
    return clamp(lookup.sunTangent * (castersTop - dot(lookup.towardSun.xyz, position)), 0.0, widest);
}

// Single precision misplaces a vertex by a share of its coordinates. Casters sink by this share, so that a plane
// kilometres wide does not shade itself.
const float kSunfitSinkPerMeter = 1.0 / 1048576.0;

#endif
