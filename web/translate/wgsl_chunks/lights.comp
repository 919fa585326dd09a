#version 450
// A spot or point light's visibility, from any stage. Binds `lights` (read-only storage), `atlas` and `sampler`. The
// layout must be explicit: the atlas is an unfilterable-float 2D array, and the sampler is non-filtering.
#extension GL_GOOGLE_include_directive : require

#define SUNFIT_LIGHTS_BINDING 0
#define SUNFIT_LIGHT_SAMPLER_BINDING 2
#include "sunfit/lights.glsl"

// Calls whose results go nowhere are dropped.
float kept;

void main() {
    vec3 position, normal;
    kept = sunfitLightVisibility(0u, position, normal);
    kept = sunfitLightVisibilityInAir(0u, position);
}
