#version 450
// One thread takes one row of cells under a large triangle. It tests a few samples itself, and lists more in short
// ranges for trace_ranges.comp, so that neither a crowded cell nor a huge triangle holds up the rest.
#extension GL_GOOGLE_include_directive : require

#define TARGET_BINDING 11
#include "common/shares.glsl"
#include "common/trace.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 8, std430) readonly buffer TriangleBlock { LargeTriangle largeTriangles[]; };
layout(binding = 9, std430) readonly buffer JobBlock { uint jobs[]; };
layout(binding = 10, std430) writeonly buffer RangeBlock { SampleRange ranges[]; };

const uint kMostOwnSamples = 16u;

// The triangle, and the samples from and to.
shared uvec3 rowOfClaim[64];
shared uint firstRange;

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (thread == 0u) claimed = 0u;
    uint job = linearGroup() * kJobsPerGroup + gl_LocalInvocationID.y;
    uint listed = job < min(lists.jobGroups.count, batch.jobCapacity) ? jobs[job] : kAbsent;
    Tracer tracer;
    uvec2 range = uvec2(0u);
    if (listed != kAbsent) {
        LargeTriangle triangle = largeTriangles[listed];
        ivec4 cells = extentOf(triangle);
        int row =
            cells.y + int((job - triangle.cascadeAndJob / kSunfitMaxCascades) * kJobThreads + gl_LocalInvocationID.x);
        tracer = tracerOf(triangle);
        if (row < cells.w) range = samplesOfRow(tracer, row);
    }
    barrier();

    uint rangeCount =
        range.y - range.x > kMostOwnSamples ? (range.y - range.x + kRangeSamples - 1u) / kRangeSamples : 0u;
    uvec2 share = uvec2(0u);
    if (rangeCount > 0u) {
        share = claim(rangeCount);
        rowOfClaim[share.x] = uvec3(listed, range);
    }
    barrier();
    uint total = claimedEntries();
    if (thread == 0u && total > 0u) {
        firstRange = atomicAdd(lists.rangeGroups.count, total);
        uvec2 groups =
            (min(firstRange + uvec2(0u, total), tracing.rangeCapacity) + kRangesPerGroup - 1u) / kRangesPerGroup;
        COVER_GROUPS(lists.rangeGroups, groups.x, groups.y);
    }
    barrier();

    uint room = tracing.rangeCapacity - min(firstRange, tracing.rangeCapacity);
    for (uint entry = thread; entry < min(total, room); entry += 64u) {
        uint owner = claimOfEntry(entry);
        uvec3 row = rowOfClaim[owner];
        uint first = row.y + (entry - firstEntryOfClaim[owner]) * kRangeSamples;
        ranges[firstRange + entry] = SampleRange(row.x * kRangeSamples + min(row.z - first, kRangeSamples) - 1u, first);
    }
    // What found no room stays with this thread.
    range.x += min(rangeCount, room - min(share.y, room)) * kRangeSamples;
    traceSamples(tracer, range, 1u);
}
