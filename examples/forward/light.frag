#version 450
// Sun and sky on a matt surface.
#extension GL_GOOGLE_include_directive : require

#include "draw.glsl"
#include "sunfit/lookup.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 color;

const vec3 kSunLight = vec3(1.0, 0.9, 0.7);
const vec3 kSkyLight = vec3(0.16, 0.21, 0.3);

void main() {
    // The lookup wants the triangle's own normal, on the side that is seen. The camera is at zero.
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    normal = faceforward(normal, position, normal);
    float sun = max(dot(normal, sunfit.lookup.towardSun.xyz), 0.0) * sunfitVisibility(position, normal);
    color = vec4(albedo * (kSkyLight + kSunLight * sun), 1.0);
}
