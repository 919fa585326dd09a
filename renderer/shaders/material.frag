// The G-buffer of a colour picture: glTF's metal-roughness material.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "triangle_normal.glsl"
// After the position, which they read.
#include "material.glsl"
#include "own_depth.glsl"

layout(location = 0) out vec4 outTriangleNormal;
layout(location = 1) out vec4 outColorOcclusion;
layout(location = 2) out vec4 outNormalRoughness;
layout(location = 3) out vec4 outEmissiveMetallic;

void main() {
    keepDepth();
    const vec3 triangleNormal = triangleNormalHere();
    const MaterialPoint point = materialHere(triangleNormal);
    if (kSeeThrough && !isOpaque(point)) discard;
    outTriangleNormal = storedNormal(triangleNormal);
    outColorOcclusion = vec4(point.color, point.occlusion);
    outNormalRoughness = vec4(point.normal, point.roughness);
    outEmissiveMetallic = vec4(point.emissive, material.unlit != 0 ? kUnlit : point.metallic);
}
