// The exact filter's samples, sorted by cell, from SAMPLES_BINDING on. Cells lie row by row, so the samples under any
// span of a row are one range of the list, however many cells are empty.
#ifndef SAMPLES_GLSL
#define SAMPLES_GLSL

#include "common/casters.glsl"

layout(binding = SAMPLES_BINDING, std140) uniform TracingBlock { Tracing boundTracing; };
Tracing tracing = boundTracing;
// Where each cell's samples start; a row ends with four entries more, the first of which is where its samples end.
layout(binding = SAMPLES_BINDING + 1, std430) buffer CellBlock { uint cellStarts[]; };
// Texel X, texel Y, depth and the bits of the pixel's number.
layout(binding = SAMPLES_BINDING + 2, std430) buffer SampleBlock { uvec4 samples[]; };
// For each pixel of the band: a bit for each shadowed sample, then two bytes, the light to begin with and shadows'
// strength.
layout(binding = SAMPLES_BINDING + 3, std430) buffer ShadeBlock { uint shades[]; };

ivec2 cellAt(vec2 texel) { return ivec2(clamp(texel * tracing.cellsPerTexel, vec2(0.0), vec2(tracing.cells - 1u))); }

uint cellIndex(uint cascade, ivec2 cell) {
    return (cascade * tracing.cells.y + uint(cell.y)) * (tracing.cells.x + 4u) + uint(cell.x);
}

// The first sample and one past the last, from the first cell to the last.
uvec2 samplesInCells(uint cascade, int row, int first, int last) {
    return uvec2(cellStarts[cellIndex(cascade, ivec2(first, row))],
                 cellStarts[cellIndex(cascade, ivec2(last + 1, row))]);
}

#endif
