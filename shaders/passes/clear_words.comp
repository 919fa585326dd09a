#version 450
// Clears the listed tiles of the compute rasteriser's map.
#extension GL_GOOGLE_include_directive : require

#include "common/casters.glsl"
#include "common/clears.glsl"
#include "sunfit/bindings.glsl"
#include "sunfit/rows.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(binding = 1, std430) readonly buffer ClearBlock { Clears clears; };
layout(binding = 2, r32ui) uniform writeonly uimage2DArray wordMap;

void main() {
    if (linearGroup() >= clears.draw.instanceCount) return;
    uint entry = clears.entries[linearGroup()];
    ivec3 square = ivec3(sunfitSquareOf(sunfit.lookup, cascadeOfClear(entry)));
    uvec2 first = firstTileOfClear(entry) << sunfit.lookup.tileShift;
    uvec2 end = min(first + (1u << (sunfit.lookup.tileShift + levelOfClear(entry))), uint(sunfit.lookup.resolution));
    for (uint y = first.y + gl_LocalInvocationID.y; y < end.y; y += gl_WorkGroupSize.y) {
        for (uint x = first.x + gl_LocalInvocationID.x; x < end.x; x += gl_WorkGroupSize.x) {
            imageStore(wordMap, square + ivec3(x, y, 0), uvec4(0u));
        }
    }
}
