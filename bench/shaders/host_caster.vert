// A host-drawn caster, into one of sunfit's cascades.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "sunfit/caster.glsl"

layout(binding = 4) uniform Target { uint cascade; };

layout(location = 0) in vec3 position;
layout(location = 1) in mat3x4 relativeFromMeshRows;
#ifdef CUTOUT
layout(location = 4) in vec3 uvAlpha;
layout(location = 0) out vec3 outUvAlpha;
#endif

void main() {
    sunfitEmitCaster(cascade, vec4(position, 1) * relativeFromMeshRows);
#ifdef CUTOUT
    outUvAlpha = uvAlpha;
#endif
}
