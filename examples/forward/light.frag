#version 450
// Looks the shadows up where it shades.
#extension GL_GOOGLE_include_directive : require

#include "sunfit/lookup.glsl"

#include "../common/draw.glsl"
#include "../common/light.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

void main() {
    vec3 normal = triangleNormal(position);
    color = shade(albedo, normal, sunfit.lookup.towardSun.xyz, sunfitVisibility(position, normal));
}
