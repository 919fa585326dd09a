// From the world's axes to those of a light's faces.
#ifndef SUNFIT_LIGHT_FACES_GLSL
#define SUNFIT_LIGHT_FACES_GLSL

#include "light_layout.glsl"

vec3 sunfitInLight(SunfitLightLens lens, vec3 direction) {
    return vec3(dot(lens.axisX, direction), dot(lens.axisY, direction), dot(lens.axisZ, direction));
}

// Z runs along the face's axis.
vec3 sunfitInFace(vec3 inLight, uint face) {
    vec3 turned = face < 2u ? inLight : face < 4u ? inLight.yzx : inLight.zxy;
    return vec3(turned.xy, (face & 1u) == 0u ? turned.z : -turned.z);
}

uint sunfitFaceOf(vec3 inLight) {
    vec3 size = abs(inLight);
    if (size.z >= max(size.x, size.y)) return uint(inLight.z < 0.0);
    return size.x >= size.y ? 2u + uint(inLight.x < 0.0) : 4u + uint(inLight.y < 0.0);
}

#endif
