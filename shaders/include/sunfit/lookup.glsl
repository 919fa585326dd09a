// The sun's visibility at a surface, from any shader stage.
#ifndef SUNFIT_LOOKUP_GLSL
#define SUNFIT_LOOKUP_GLSL

#include "cascades.glsl"
#include "filter.glsl"

layout(set = SUNFIT_SET, binding = SUNFIT_DEPTH_MAP_BINDING) uniform texture2DArray sunfitDepthMap;
#ifdef SUNFIT_WEB
#define sunfitWordMap sunfitDepthMap
#else
layout(set = SUNFIT_SET, binding = SUNFIT_WORD_MAP_BINDING) uniform utexture2DArray sunfitWordMap;
#endif
layout(set = SUNFIT_SET, binding = SUNFIT_SAMPLER_BINDING) uniform sampler sunfitSampler;
#ifdef SUNFIT_WEBGL2
layout(set = SUNFIT_SET, binding = SUNFIT_DEPTH_MAP_BINDING) uniform texture2DArray sunfitShadowMap;
layout(set = SUNFIT_SET, binding = SUNFIT_WORD_MAP_BINDING) uniform samplerShadow sunfitShadowSampler;
#endif

// A host whose settings are fixed may define these as constants, to unroll the loops.
#ifndef SUNFIT_FILTER_RADIUS
#define SUNFIT_FILTER_RADIUS sunfit.lookup.filterRadius
#endif
#ifndef SUNFIT_UNROLL
#define SUNFIT_UNROLL
#endif
#ifndef SUNFIT_MAPS
#define SUNFIT_MAPS sunfit.lookup.maps
#endif
#ifndef SUNFIT_CASCADE_COUNT
#define SUNFIT_CASCADE_COUNT sunfit.cascadeCount
#endif

#ifndef SUNFIT_FOR_CASCADES
#define SUNFIT_FOR_CASCADES(index) SUNFIT_UNROLL for (uint index = 0u; index < SUNFIT_CASCADE_COUNT; ++index)
#endif

// A cascade, and a position in it.
struct SunfitChoice {
    uint cascade;
    float weight;  // Zero: there is none.
    vec3 place;    // Texel X, texel Y and depth.
    vec2 depthPerTexel;
    float depthPerMeter;
    float rampMeters;
    vec2 momentSpan;
};

// The first cascade from `next` on that holds the position and `marginMeters` around it.
SunfitChoice sunfitChoose(vec3 position, float marginMeters, uint next) {
    SunfitChoice choice = SunfitChoice(0u, 0.0, vec3(0.0), vec2(1.0), 1.0, 1.0, vec2(0.0));
    SUNFIT_FOR_CASCADES(index) {
        SunfitCascade cascade = sunfit.cascades[index];
        if (index >= next && choice.weight == 0.0) {
            vec3 place = sunfitProject(cascade, position);
            float weight = sunfitCascadeWeight(sunfit.lookup, place.xy,
                                               marginMeters > 0.0 ? marginMeters / cascade.metersPerTexel : vec2(0.0));
            choice = SunfitChoice(index, weight, place, cascade.metersPerTexel * cascade.depthPerMeter,
                                  cascade.depthPerMeter, cascade.rampMeters, sunfit.momentSpans[index].xy);
        }
    }
    return choice;
}

// With nothing set but where the cascade is stored.
SunfitReceiver sunfitReceiverIn(uint cascade) {
    return SunfitReceiver(vec3(0.0), vec2(0.0), vec2(0.0), 1.0, sunfitSquareOf(sunfit.lookup, cascade),
                          sunfit.lookup.inverseImageSize, SUNFIT_MAPS);
}

float sunfitLiftMeters(vec3 position, vec3 normal) { return sunfitLiftOf(sunfit.lookup, position, normal); }

// 1, falling to 0 at the greatest distance.
float sunfitStrength(vec3 position) {
    return clamp(sunfit.lookup.fade.x + sunfit.lookup.fade.y * sunfitApply(sunfit.lookup.viewDistance, position), 0.0,
                 1.0);
}

// A lookup on its way through the cascades, finest first, until their weights add up to one. Choosing and filtering are
// apart so that neighbours in different cascades filter together.
struct SunfitBlend {
    vec3 position;
    vec2 tilt;  // Metres toward the sun for each metre along the cascades' axes.
    float tiltError;
    float marginMeters;
    SunfitChoice choice;
    uint next;
    float lit;
    float total;
    bool averted;
};

SunfitBlend sunfitBeginBlend(vec3 position, vec3 normal, float normalError) {
    SunfitBlend blend;
    blend.position = position + normal * sunfitLiftMeters(position, normal);
    float cosine = dot(normal, sunfit.lookup.towardSun.xyz);
    blend.averted = cosine <= 0.0;
    cosine = max(cosine, 0.02);
    // All cascades have the same axes.
    SunfitCascade first = sunfit.cascades[0];
    blend.tilt = vec2(dot(normal, first.texelX.xyz), dot(normal, first.texelY.xyz)) * first.metersPerTexel / -cosine;
    blend.tiltError = normalError / (cosine * max(cosine - normalError, 0.02));
    blend.marginMeters = 0.0;
    blend.next = 0u;
    blend.lit = 0.0;
    blend.total = 0.0;
    return blend;
}

// False when there is nothing more to filter.
bool sunfitNextCascade(inout SunfitBlend blend, out SunfitReceiver receiver) {
    blend.choice = sunfitChoose(blend.position, blend.marginMeters, blend.next);
    receiver = sunfitReceiverIn(blend.choice.cascade);
    receiver.place = blend.choice.place;
    receiver.slope = blend.tilt * blend.choice.depthPerTexel;
    receiver.slopeError = blend.tiltError * blend.choice.depthPerTexel;
    receiver.inverseRamp = 1.0 / (blend.choice.rampMeters * blend.choice.depthPerMeter);
    // The caster's vertices were snapped, and its depth was rounded.
    receiver.place.z += (abs(receiver.slope.x) + abs(receiver.slope.y)) * (sunfit.lookup.snapError + 0.01) +
                        abs(receiver.place.z) * (1.0 / 2097152.0) + sunfit.lookup.depthStep;
    return !blend.averted && blend.choice.weight > 0.0;
}

// Returns whether a coarser cascade still has a say.
bool sunfitAddToBlend(inout SunfitBlend blend, float visibility) {
    float weight = blend.choice.weight * (1.0 - blend.total);
    blend.lit += weight * visibility;
    blend.total += weight;
    blend.next = blend.choice.cascade + 1u;
    return blend.total < 0.9999;
}

float sunfitEndBlend(SunfitBlend blend) {
    if (blend.averted) return float(sunfit.lookup.towardSun.xyz == vec3(0.0));
    return blend.total > 0.0 ? mix(1.0, blend.lit / blend.total, sunfitStrength(blend.position)) : 1.0;
}

float sunfitHardVisibility(SunfitBlend blend, uint radiusTexels) {
    SunfitReceiver receiver;
    while (sunfitNextCascade(blend, receiver)) {
        if (!sunfitAddToBlend(blend,
                              sunfitFilter(sunfitDepthMap, sunfitWordMap, sunfitSampler, receiver, radiusTexels)))
            break;
    }
    return sunfitEndBlend(blend);
}

// As sunfitVisibility, for a normal that may be off by `normalError` radians.
float sunfitVisibilityWithin(vec3 position, vec3 normal, float normalError) {
    return sunfitHardVisibility(sunfitBeginBlend(position, normal, normalError), SUNFIT_FILTER_RADIUS);
}

// For fog and particles: one bilinear comparison at a point that lies on no surface.
float sunfitVisibilityInAir(vec3 position) {
    SunfitBlend blend = sunfitBeginBlend(position, sunfit.lookup.towardSun.xyz, 0.0);
#ifdef SUNFIT_WEBGL2
    // With no plane to follow, all four texels meet one depth, so the sampler can compare them: one read, not four.
    SunfitReceiver receiver;
    while (sunfitNextCascade(blend, receiver)) {
        vec4 place = vec4((receiver.square.xy + receiver.place.xy) * receiver.inverseImageSize, receiver.square.z,
                          receiver.place.z + 0.5 / receiver.inverseRamp);
        float lit =
            textureGrad(sampler2DArrayShadow(sunfitShadowMap, sunfitShadowSampler), place, vec2(0.0), vec2(0.0));
        if (!sunfitAddToBlend(blend, lit)) break;
    }
    return sunfitEndBlend(blend);
#else
    return sunfitHardVisibility(blend, 1u);
#endif
}

// 1 lit, 0 shadowed, with no cosine term. `position` is camera-relative, and `normal` is the triangle's own, of unit
// length, on the side that is seen; a face turned from the sun gets 0. Valid on surfaces that the depth buffer holds or
// the frame covers. Elsewhere shadows may be missing, but none is false.
float sunfitVisibility(vec3 position, vec3 normal) {
    return sunfitVisibilityWithin(position, normal, sunfit.lookup.normalError);
}

#endif
