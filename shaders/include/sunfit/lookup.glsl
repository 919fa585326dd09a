// The sun's visibility at a surface, from any shader stage.
#ifndef SUNFIT_LOOKUP_GLSL
#define SUNFIT_LOOKUP_GLSL

#include "cascades.glsl"

layout(set = SUNFIT_SET, binding = SUNFIT_DEPTH_MAP_BINDING) uniform texture2DArray sunfitDepthMap;
layout(set = SUNFIT_SET, binding = SUNFIT_WORD_MAP_BINDING) uniform utexture2DArray sunfitWordMap;
layout(set = SUNFIT_SET, binding = SUNFIT_SAMPLER_BINDING) uniform sampler sunfitSampler;

// A host whose settings are fixed may define these as constants, to unroll the loops.
#ifndef SUNFIT_FILTER_RADIUS
#define SUNFIT_FILTER_RADIUS sunfit.lookup.filterRadius
#endif
#ifndef SUNFIT_UNROLL
#define SUNFIT_UNROLL
#endif
// lavapipe runs every branch and skips only the rest of a loop, so there the filter must not be unrolled.
#ifndef SUNFIT_SKIP_BY_LOOPS
#define SUNFIT_SKIP_BY_LOOPS false
#endif
#ifndef SUNFIT_MAPS
#define SUNFIT_MAPS sunfit.lookup.maps
#endif
#ifndef SUNFIT_CASCADE_COUNT
#define SUNFIT_CASCADE_COUNT sunfit.cascadeCount
#endif

// A surface as one cascade sees it.
struct SunfitReceiver {
    uint cascade;
    vec3 place;  // Texel X, texel Y and depth.
    vec2 slope;  // Depth per texel.
    vec2 slopeError;
    float inverseRamp;
};

// The casters' depths in the four texels around a corner, in textureGather's order.
vec4 sunfitGather(uint cascade, vec2 corner) {
    vec3 coordinates = vec3(corner * (1.0 / sunfit.lookup.resolution), float(cascade));
    vec4 depths = vec4(0.0);
    if ((SUNFIT_MAPS & kSunfitDepthMap) != 0u) {
        depths = textureGather(sampler2DArray(sunfitDepthMap, sunfitSampler), coordinates);
    }
    if ((SUNFIT_MAPS & kSunfitWordMap) != 0u) {
        depths =
            max(depths, uintBitsToFloat(textureGather(usampler2DArray(sunfitWordMap, sunfitSampler), coordinates)));
    }
    return depths;
}

// A tent over comparisons. Each texel is compared with the receiver's own plane at that texel's centre, so a plane
// needs no bias. Where the plane falls away it is taken as level, since the surface may end before the texel.
float sunfitFilter(SunfitReceiver receiver) {
    float radius = float(SUNFIT_FILTER_RADIUS);
    vec2 firstCorner = floor(receiver.place.xy + 0.5) - (radius - 1.0);
    float shade = 0.0;
    uint quads = SUNFIT_SKIP_BY_LOOPS && receiver.inverseRamp <= 0.0 ? 0u : SUNFIT_FILTER_RADIUS * SUNFIT_FILTER_RADIUS;
    vec2 corner = firstCorner;
    for (uint quad = 0u; quad < quads; ++quad) {
        vec4 offsetX = corner.x - receiver.place.x + vec4(-0.5, 0.5, 0.5, -0.5);
        vec4 offsetY = corner.y - receiver.place.y + vec4(0.5, 0.5, -0.5, -0.5);
        vec4 rise = offsetX * receiver.slope.x + offsetY * receiver.slope.y + abs(offsetX) * receiver.slopeError.x +
                    abs(offsetY) * receiver.slopeError.y;
        vec4 above = sunfitGather(receiver.cascade, corner) - receiver.place.z - max(rise, 0.0);
        vec4 weights = (radius - abs(offsetX)) * (radius - abs(offsetY));
        shade += dot(weights, clamp(above * receiver.inverseRamp, 0.0, 1.0));
        corner = corner.x - firstCorner.x < 2.0 * radius - 3.0 ? corner + vec2(2.0, 0.0)
                                                               : vec2(firstCorner.x, corner.y + 2.0);
    }
    return 1.0 - shade / (radius * radius * radius * radius);
}

// The first cascade from `next` on that holds the position, and its weight; zero if there is none.
float sunfitChoose(vec3 position, uint next, out SunfitReceiver receiver, out vec2 depthPerTexel) {
    float weight = 0.0;
    receiver = SunfitReceiver(0u, vec3(0.0), vec2(0.0), vec2(0.0), 1.0);
    depthPerTexel = vec2(0.0);
    SUNFIT_UNROLL for (uint index = 0u; index < SUNFIT_CASCADE_COUNT; ++index) {
        SunfitCascade cascade = sunfit.cascades[index];
        if (index < next || weight > 0.0) continue;
        receiver.cascade = index;
        receiver.place = sunfitProject(cascade, position);
        receiver.inverseRamp = cascade.rampMeters * cascade.depthPerMeter;
        depthPerTexel = cascade.metersPerTexel * cascade.depthPerMeter;
        weight = sunfitCascadeWeight(sunfit.lookup, receiver.place.xy);
    }
    receiver.inverseRamp = 1.0 / receiver.inverseRamp;
    return weight;
}

// How far along its normal a position that was rebuilt from the depth buffer can be from its triangle.
float sunfitLiftMeters(vec3 position, vec3 normal) {
    float viewDistance = sunfitApply(sunfit.lookup.viewDistance, position);
    vec4 error = sunfit.lookup.distanceError;
    return error.x * abs(dot(sunfit.lookup.viewDistance.xyz, normal)) +
           (error.y + error.z * viewDistance) * abs(dot(position, normal)) + sunfit.lookup.lift.x +
           sunfit.lookup.lift.y * viewDistance;
}

// 1, falling to 0 at the greatest distance.
float sunfitStrength(vec3 position) {
    return clamp(sunfit.lookup.fade.x + sunfit.lookup.fade.y * sunfitApply(sunfit.lookup.viewDistance, position), 0.0,
                 1.0);
}

// As sunfitVisibility, for a normal that may be off by `normalError` radians.
float sunfitVisibilityWithin(vec3 position, vec3 normal, float normalError) {
    vec3 towardSun = sunfit.lookup.towardSun.xyz;
    if (dot(normal, towardSun) <= 0.0) return float(towardSun == vec3(0.0));
    position += normal * sunfitLiftMeters(position, normal);

    // All cascades have the same axes.
    SunfitCascade first = sunfit.cascades[0];
    float cosine = max(dot(normal, towardSun), 0.02);
    vec2 tilt = vec2(dot(normal, first.texelX.xyz), dot(normal, first.texelY.xyz)) * first.metersPerTexel / -cosine;
    float tiltError = normalError / (cosine * max(cosine - normalError, 0.02));

    float lit = 0.0;
    float total = 0.0;
    uint next = 0u;
    // Choosing and filtering are apart so that neighbours in different cascades filter together.
    do {
        SunfitReceiver receiver;
        vec2 depthPerTexel;
        float weight = sunfitChoose(position, next, receiver, depthPerTexel);
        if (weight == 0.0) break;
        receiver.slope = tilt * depthPerTexel;
        receiver.slopeError = tiltError * depthPerTexel;
        // The caster's vertices were snapped, and its depth was rounded.
        receiver.place.z += (abs(receiver.slope.x) + abs(receiver.slope.y)) * (sunfit.lookup.snapError + 0.01) +
                            abs(receiver.place.z) * (1.0 / 2097152.0);
        weight *= 1.0 - total;
        lit += weight * sunfitFilter(receiver);
        total += weight;
        next = receiver.cascade + 1u;
    } while (total < 0.9999);

    return total > 0.0 ? mix(1.0, lit / total, sunfitStrength(position)) : 1.0;
}

// 1 lit, 0 shadowed, with no cosine term. `position` is camera-relative, and `normal` is the triangle's own, of unit
// length, on the side that is seen; a face turned from the sun gets 0. Valid on surfaces that the depth buffer holds.
float sunfitVisibility(vec3 position, vec3 normal) {
    return sunfitVisibilityWithin(position, normal, sunfit.lookup.normalError);
}

#endif
