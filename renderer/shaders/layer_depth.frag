// Finds the nearest see-through surface in each pixel.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "triangle_normal.glsl"
// After the position, which they read.
#include "material.glsl"
#include "own_depth.glsl"

void main() {
    keepDepth();
    if (!isLayer(materialHere(triangleNormalHere()))) discard;
}
