// Which cascade a position reads.
#ifndef SUNFIT_CASCADES_GLSL
#define SUNFIT_CASCADES_GLSL

#include "bindings.glsl"
#include "rows.glsl"

// The finest cascade that holds the camera-relative position, or kSunfitMaxCascades if none does.
uint sunfitCascadeAt(vec3 position) {
    for (uint cascade = 0u; cascade < sunfit.cascadeCount; ++cascade) {
        if (sunfitCascadeWeight(sunfit.lookup, sunfitProject(sunfit.cascades[cascade], position).xy, vec2(0.0)) > 0.0) {
            return cascade;
        }
    }
    return kSunfitMaxCascades;
}

#endif
