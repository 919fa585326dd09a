#version 450
// Turns one row of cells' counts into where their samples start, and empties the counts for the next time. Rows take
// their stretches of the list in any order.
#extension GL_GOOGLE_include_directive : require

#include "common/casters.glsl"

layout(local_size_x_id = 0) in;

layout(binding = 0, std140) uniform TracingBlock { Tracing tracing; };
layout(binding = 1, std430) buffer CountBlock { uvec4 cellCounts[]; };
layout(binding = 2, std430) writeonly buffer CellBlock { uvec4 cellStarts[]; };
layout(binding = 3, std430) buffer ListsBlock { Lists lists; };

shared uint sums[gl_WorkGroupSize.x];
shared uint rowStart;

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint fours = tracing.cells.x / 4u + 1u;
    uint share = (fours + gl_WorkGroupSize.x - 1u) / gl_WorkGroupSize.x;
    uint row = gl_WorkGroupID.z * tracing.cells.y + linearGroup();
    uvec2 mine = row * fours + min((thread + uvec2(0u, 1u)) * share, linearGroup() < tracing.cells.y ? fours : 0u);

    uvec4 counts = uvec4(0u);
    for (uint i = mine.x; i < mine.y; ++i) counts += cellCounts[i];
    uint own = counts.x + counts.y + counts.z + counts.w;
    sums[thread] = own;
    barrier();
    uint start = 0u;
    for (uint other = 0u; other < thread; ++other) start += sums[other];
    if (thread == gl_WorkGroupSize.x - 1u)
        rowStart = start + own > 0u ? atomicAdd(lists.samplesListed, start + own) : 0u;
    barrier();

    start += rowStart;
    for (uint i = mine.x; i < mine.y; ++i) {
        counts = cellCounts[i];
        uvec4 starts = start + uvec4(0u, counts.x, counts.x + counts.y, counts.x + counts.y + counts.z);
        cellStarts[i] = starts;
        start = starts.w + counts.w;
        if (start != starts.x) cellCounts[i] = uvec4(0u);
    }
}
