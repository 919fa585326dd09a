// Finds the nearest see-through surface in each pixel.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "triangle_normal.glsl"
// After the position, which it reads.
#include "material.glsl"

void main() {
    if (!isLayer(materialHere(triangleNormalHere()))) discard;
}
