#version 450
// Moves each sample to its cell's stretch of the list.
#extension GL_GOOGLE_include_directive : require

#define SAMPLES_BINDING 0
#include "common/samples.glsl"

// Square, since neighbouring pixels go to neighbouring cells.
layout(local_size_x = 8, local_size_y = 16) in;

layout(binding = 4, std430) readonly buffer UnsortedBlock { uvec4 unsorted[]; };

void main() {
    uvec2 inBand = gl_GlobalInvocationID.xy;
    if (inBand.x >= tracing.viewport.z || inBand.y >= tracing.rowCount) return;
    uint number = inBand.y * tracing.viewport.z + inBand.x;
    uvec4 entry = unsorted[number];
    if (entry.w == kAbsent) return;
    uint cell = cellIndex(entry.w % kSunfitMaxCascades, cellAt(uintBitsToFloat(entry.xy)));
    samples[cellStarts[cell] + entry.w / kSunfitMaxCascades] = uvec4(entry.xyz, number);
}
