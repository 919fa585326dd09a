#version 450
// A run of listed opaque triangles, already in texel coordinates.
#extension GL_GOOGLE_include_directive : require

#include "common/draw_cascades.glsl"

layout(location = 0) in vec3 place;

void main() { sunfitEmitTexel(firstCascade, place); }
