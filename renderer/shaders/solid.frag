// The G-buffer of a picture without colour.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "triangle_normal.glsl"
// After the position, which it reads.
#include "own_depth.glsl"

#ifdef CUTOUT
#include "cutout.glsl"
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
#endif

layout(location = 0) out vec4 outTriangleNormal;

void main() {
    keepDepth();
    outTriangleNormal = storedNormal(triangleNormalHere());
#ifdef CUTOUT
    if (!surfaceExists(uv, color.a)) discard;
#endif
}
