#version 450
// Whether a caster can shade anything that is seen. Binds `fit` (uniform) and `tiles` (read-only storage).
#extension GL_GOOGLE_include_directive : require

#define SUNFIT_TILES_BINDING 1
#include "sunfit/cull.glsl"

// Calls whose results go nowhere are dropped.
float kept;

void main() { kept = sunfitCascadesShadedBy(vec3(0.0), vec3(0.0)); }
