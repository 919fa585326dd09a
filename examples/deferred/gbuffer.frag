#version 450
// Albedo, and the triangle's normal.
#extension GL_GOOGLE_include_directive : require

#include "../common/draw.glsl"
#include "../common/light.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 storedAlbedo;
layout(location = 1) out vec4 storedNormal;

void main() {
    storedAlbedo = vec4(albedo, 1.0);
    storedNormal = vec4(0.5 * triangleNormal(position) + 0.5, 1.0);
}
