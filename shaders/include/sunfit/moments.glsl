// The warp of depth that variance maps store.
#ifndef SUNFIT_MOMENTS_GLSL
#define SUNFIT_MOMENTS_GLSL

#include "layout.glsl"

// The second is small, or steep surfaces would shade themselves.
vec2 sunfitExponents(SunfitLookup lookup) { return vec2(lookup.momentExponent, 5.0); }

// `span` takes depth to -1 at the cascade's highest receiver and 1 at its lowest. Both results grow away from the sun.
vec2 sunfitWarp(SunfitLookup lookup, vec2 span, float depth) {
    vec2 signs = vec2(1.0, -1.0);
    return signs * exp(signs * sunfitExponents(lookup) * clamp(span.x * depth + span.y, -1.0, 1.0));
}

#endif
