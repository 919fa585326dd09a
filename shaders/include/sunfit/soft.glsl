// The sun's visibility through the soft filters. lookup.glsl's functions still work with those, and give hard shadows.
#ifndef SUNFIT_SOFT_GLSL
#define SUNFIT_SOFT_GLSL

#include "lookup.glsl"
#include "moments.glsl"

// With variance maps, the blurred moments; with PCSS, for each tile the highest caster that can shade it.
layout(set = SUNFIT_SET, binding = SUNFIT_SOFT_MAP_BINDING) uniform texture2DArray sunfitSoftMap;

#ifndef SUNFIT_SOFT_FILTER
#define SUNFIT_SOFT_FILTER sunfit.lookup.softFilter
#endif

// Visibility below this is taken for light that bleeds between overlapping casters.
const float kSunfitBleeding = 0.25;
const uint kSunfitSearchTaps = 16u;
const uint kSunfitPenumbraTaps = 32u;
const uint kSunfitRimTaps = 8u;

vec4 sunfitFetchSoft(ivec3 texel) { return texelFetch(sampler2DArray(sunfitSoftMap, sunfitSampler), texel, 0); }

// Chebyshev's bound under two exponential warps (Lauritzen and McCool, "Layered Variance Shadow Maps").
float sunfitVarianceFilter(SunfitReceiver receiver, vec2 span) {
    vec2 place = receiver.place.xy - 0.5;
    vec2 shares = fract(place);
    ivec3 first = ivec3(receiver.square + vec3(floor(place), 0.0));
    // By hand, since not every device filters 32-bit floats.
    vec4 moments =
        mix(mix(sunfitFetchSoft(first), sunfitFetchSoft(first + ivec3(1, 0, 0)), shares.x),
            mix(sunfitFetchSoft(first + ivec3(0, 1, 0)), sunfitFetchSoft(first + ivec3(1, 1, 0)), shares.x), shares.y);

    float ramp = 1.0 / receiver.inverseRamp;
    vec2 warped = sunfitWarp(sunfit.lookup, span, receiver.place.z + 0.5 * ramp);
    vec2 leastDeviation =
        abs(warped) * max(sunfitExponents(sunfit.lookup) * (0.5 * ramp * abs(span.x)), sunfit.lookup.momentError);
    vec2 variance = max(moments.zw - moments.xy * moments.xy, leastDeviation * leastDeviation);
    vec2 behind = max(warped - moments.xy, 0.0);
    vec2 bounds = variance / (variance + behind * behind);
    return clamp((min(bounds.x, bounds.y) - kSunfitBleeding) / (1.0 - kSunfitBleeding), 0.0, 1.0);
}

// The next of a spiral's directions, a golden angle on.
vec2 sunfitTurned(vec2 direction) { return mat2(-0.73736888, 0.67549029, -0.67549029, -0.73736888) * direction; }

// How many taps a disc of this radius gets.
uint sunfitTapsFor(vec2 radiusTexels, float tapsPerTexel, uint most) {
    return uint(clamp(ceil(tapsPerTexel * max(radiusTexels.x, radiusTexels.y)), 1.0, float(most)));
}

// Where taps lie too far apart to overlap, a turn that changes from texel to texel trades bands for fine grain.
vec2 sunfitFirstDirection(SunfitReceiver receiver, vec2 radiusTexels, uint taps) {
    float noise = fract(52.9829189 * fract(dot(floor(2.0 * receiver.place.xy), vec2(0.06711056, 0.00583715))));
    float angle = radiusTexels.x * radiusTexels.y > 2.0 * float(taps) ? 6.2831853 * noise : 0.0;
    return vec2(cos(angle), sin(angle));
}

// The mean height of the casters that lie within the cone of rays to the sun, and the share of taps that met none.
vec2 sunfitFindBlockers(SunfitReceiver receiver, vec2 spread, float searchDepth) {
    uint taps = sunfitTapsFor(spread * searchDepth, 3.0, kSunfitSearchTaps);
    // Within a third of a texel, the comparison's own softness hides the penumbra.
    if (taps == 1u) taps = 0u;
    vec2 direction = sunfitFirstDirection(receiver, spread * searchDepth, taps);
    vec2 found = vec2(0.0);
    float shade = 0.0;
    for (uint tap = 0u; tap < taps; ++tap, direction = sunfitTurned(direction)) {
        // Taps crowd the middle, where the near casters are.
        float atDepth = searchDepth * float(tap) / float(taps - 1u);
        vec2 corner = floor(receiver.place.xy + direction * spread * atDepth + 0.5);
        vec4 depths = sunfitGather(sunfitDepthMap, sunfitWordMap, sunfitSampler, receiver, corner);
        vec4 heights = depths - receiver.place.z;
        vec4 shades = sunfitShade(receiver, corner, depths);
        vec4 weights = shades * step(0.8 * atDepth - 1.0 / min(spread.x, spread.y), heights);
        found += vec2(dot(weights, heights), dot(weights, vec4(1.0)));
        shade += dot(shades, vec4(0.25));
    }
    return vec2(found.x / max(found.y, 1e-6), 1.0 - shade / max(float(taps), 1.0));
}

// Percentage-closer soft shadows (Fernando). Rays to the sun's rim spread by `spread` texels for each unit of depth.
float sunfitPenumbraFilter(SunfitReceiver receiver, uint cascade, vec2 spread, float widestDepth) {
    ivec2 tile = ivec2(receiver.place.xy) >> sunfit.lookup.tileShift;
    float searchDepth = clamp(sunfitFetchSoft(ivec3(tile, cascade)).x - receiver.place.z, 0.0, widestDepth);
    vec2 blockers = sunfitFindBlockers(receiver, spread, searchDepth);

    float height = min(blockers.x, widestDepth);
    uint taps = sunfitTapsFor(spread * height, 6.0, kSunfitPenumbraTaps);
    vec2 direction = sunfitFirstDirection(receiver, spread * height, taps);
    float shade = 0.0;
    for (uint tap = 0u; tap < taps; ++tap, direction = sunfitTurned(direction)) {
        // From the rim inward: where it is as dark as all that the search met, this is the umbra.
        if (tap == kSunfitRimTaps && blockers.y + float(tap) - shade < 1e-3) return 0.0;
        float atDepth = height * sqrt(1.0 - (float(tap) + 0.5) / float(taps));
        vec2 point = receiver.place.xy + direction * spread * atDepth;
        vec2 corner = floor(point + 0.5);
        vec4 depths = sunfitGather(sunfitDepthMap, sunfitWordMap, sunfitSampler, receiver, corner);
        vec2 shares = point + 0.5 - corner;
        vec4 weights = vec4(1.0 - shares.x, shares.xx, 1.0 - shares.x) * vec4(shares.yy, 1.0 - shares.yy);
        shade += dot(weights, sunfitShade(receiver, corner, depths));
    }
    return 1.0 - shade / float(taps);
}

// As sunfitVisibilityWithin, with whichever filter the view has.
float sunfitSoftVisibilityWithin(vec3 position, vec3 normal, float normalError) {
    if (SUNFIT_SOFT_FILTER == 0u) return sunfitVisibilityWithin(position, normal, normalError);
    SunfitBlend blend = sunfitBeginBlend(position, normal, normalError);
    if (SUNFIT_SOFT_FILTER == kSunfitPenumbras)
        blend.marginMeters = sunfitPenumbraMeters(sunfit.lookup, sunfit.castersTop, position);
    SunfitReceiver receiver;
    while (sunfitNextCascade(blend, receiver)) {
        SunfitChoice choice = blend.choice;
        float visibility =
            SUNFIT_SOFT_FILTER == kSunfitPenumbras
                ? sunfitPenumbraFilter(receiver, choice.cascade, sunfit.lookup.sunTangent / choice.depthPerTexel,
                                       blend.marginMeters / sunfit.lookup.sunTangent * choice.depthPerMeter)
                : sunfitVarianceFilter(receiver, choice.momentSpan);
        if (!sunfitAddToBlend(blend, visibility)) break;
    }
    return sunfitEndBlend(blend);
}

// As sunfitVisibility, with whichever filter the view has.
float sunfitSoftVisibility(vec3 position, vec3 normal) {
    return sunfitSoftVisibilityWithin(position, normal, sunfit.lookup.normalError);
}

#endif
