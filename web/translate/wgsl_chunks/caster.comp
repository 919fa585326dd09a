#version 450
// For the vertex shader of host-drawn casters, which returns what sunfitEmitCaster does. Binds `fit` (uniform).
#extension GL_GOOGLE_include_directive : require

vec4 clipPosition;
#define gl_Position clipPosition
#define sunfitEmitCaster setClipPosition
#include "sunfit/caster.glsl"
#undef sunfitEmitCaster

vec4 sunfitEmitCaster(uint cascade, vec3 position) {
    setClipPosition(cascade, position);
    // WebGPU's first row is at clip Y = +1.
    return clipPosition * vec4(1.0, -1.0, 1.0, 1.0);
}

void main() { sunfitEmitCaster(0u, vec3(0.0)); }
