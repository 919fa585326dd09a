#version 450
// The sun's visibility, from any stage. Binds `fit` (uniform), `depth_map`, `sampler` and, for the soft filters,
// `soft_map`. The layout must be explicit: both maps are unfilterable-float 2D arrays, and the sampler is
// non-filtering.
#extension GL_GOOGLE_include_directive : require

#define SUNFIT_SAMPLER_BINDING 2
#define SUNFIT_SOFT_MAP_BINDING 3
#include "sunfit/soft.glsl"

// Calls whose results go nowhere are dropped.
float kept;

void main() {
    vec3 position, normal;
    kept = sunfitCascadeAt(position);
    kept = sunfitVisibility(position, normal);
    kept = sunfitVisibilityWithin(position, normal, 0.0);
    kept = sunfitVisibilityInAir(position);
    kept = sunfitSoftVisibility(position, normal);
    kept = sunfitSoftVisibilityWithin(position, normal, 0.0);
}
