// For the vertex shader of host-drawn casters. Define SUNFIT_LAYERED if sunfit_vk_pass_info::layered is set, and
// include this file before any declaration.
#ifndef SUNFIT_CASTER_GLSL
#define SUNFIT_CASTER_GLSL

#ifdef SUNFIT_LAYERED
#extension GL_ARB_shader_viewport_layer_array : require
#endif

#include "bindings.glsl"
#include "rows.glsl"

// Sets the vertex's outputs from its texel coordinates and depth.
void sunfitEmitTexel(uint cascade, vec3 place) {
    gl_Position = vec4(place.xy * (2.0 / sunfit.lookup.resolution) - 1.0, place.z, 1.0);
#ifdef SUNFIT_WEBGL2
    gl_Position.z = mix(sunfit.lookup.lowestClipDepth, 1.0, place.z);
#endif
#ifdef SUNFIT_LAYERED
    gl_Layer = int(cascade * sunfit.lookup.layered);
#endif
}

// Sets gl_Position, and the layer, for a camera-relative position in one cascade.
void sunfitEmitCaster(uint cascade, vec3 position) {
    float sinkMeters = dot(abs(position), vec3(kSunfitSinkPerMeter));
    sunfitEmitTexel(cascade,
                    sunfitProject(sunfit.cascades[cascade], position - sunfit.lookup.towardSun.xyz * sinkMeters));
}

#endif
