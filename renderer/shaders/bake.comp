// Adds the sun's visibility to each of a batch of lightmap texels.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "blocks.h"
#include "sunfit/lookup.glsl"

layout(local_size_x = kBakeGroupSize) in;

layout(binding = 4, std430) buffer Points { BakePoint points[]; };

void main() {
    const uint index = gl_GlobalInvocationID.x;
    if (index >= points.length()) return;
    // The normals are exact.
    points[index].visibilitySum += sunfitVisibilityWithin(points[index].position, points[index].normal, 1e-4);
}
