#version 450
// One group takes one surviving cluster. Each thread places a triangle and drops it, rasterises it if it is small, or
// lists it for the hardware or for rasterize_jobs.comp.
#extension GL_GOOGLE_include_directive : require

#define WORD_MAP_BINDING 11
#include "common/batch.glsl"
#include "common/rasterize.glsl"
#include "common/triangles.glsl"

layout(local_size_x = 64) in;
layout(constant_id = 1) const bool kSmallInCompute = true;
layout(constant_id = 2) const bool kLargeInCompute = true;

layout(binding = 8, std430) readonly buffer SurvivorBlock { Survivor survivors[]; };
layout(binding = 9, std430) writeonly buffer TriangleBlock { LargeTriangle largeTriangles[]; };
layout(binding = 10, std430) writeonly buffer JobBlock { uint jobs[]; };

shared uint groupTriangles;
shared uint groupJobs;
shared uint firstTriangle;  // Absent if a list is full.
shared uint firstJob;

uint reserveForJobs() {
    uint first = atomicAdd(lists.trianglesListed, groupTriangles);
    if (first + groupTriangles > batch.triangleCapacity) return kAbsent;
    firstJob = atomicAdd(lists.jobGroups.count, groupJobs);
    uint end = firstJob + groupJobs;
    if (end > batch.jobCapacity) return kAbsent;
    atomicMax(lists.jobsListed, end);
    COVER_GROUPS(lists.jobGroups, (end + kJobsPerGroup - 1u) / kJobsPerGroup);
    return first;
}

// The runs share the list in proportion to the most that each could ask for.
uint reserveInRun(uint run) {
    uint before = 0u;
    uint total = 0u;
    for (uint other = 0u; other < kRuns; ++other) {
        before += other < run ? lists.runDemand[other] : 0u;
        total += lists.runDemand[other];
    }
    uvec2 range = uvec2(before, before + lists.runDemand[run]);
    if (total > batch.triangleCapacity) {
        range = min(uvec2(vec2(range) * (float(batch.triangleCapacity) / float(total))), batch.triangleCapacity);
    }
    uint first = atomicAdd(lists.runFill[run], groupTriangles);
    if (range.x + first + groupTriangles > range.y) return kAbsent;
    lists.runDraws[run].firstVertex = 3u * range.x;
    atomicMax(lists.runDraws[run].vertexCount, 3u * (first + groupTriangles));
    return range.x + first;
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (linearGroup() >= min(lists.clusterGroups.count, batch.survivorCapacity)) return;
    if (thread == 0u) {
        groupTriangles = 0u;
        groupJobs = 0u;
    }
    Survivor survivor = survivors[linearGroup()];
    uint cascade = survivor.placement % kSunfitMaxCascades;
    Instance instance = instances[survivor.placement / kSunfitMaxCascades];
    LargeTriangle triangle = placeTriangle(instance, placementOf(instance, cascade), cascade,
                                           survivor.indices + 3u * min(thread, survivor.triangleCount - 1u));
    ivec4 texels = thread < survivor.triangleCount ? texelsOf(triangle, sunfit.lookup.resolution) : ivec4(0);
    ivec2 size = texels.zw - texels.xy;
    bool small = size.x == 0 || (kSmallInCompute && max(size.x, size.y) <= int(batch.smallTexels));
    bool large = !small && sunfitRisesAboveFloor(cascade, vec2(texels.xy), vec2(texels.zw - 1),
                                                 max(max(triangle.a.z, triangle.b.z), triangle.c.z), 1u);
    uint jobCount = 0u;
    if (kLargeInCompute && large) {
        uint rows = rowsPerJob(threadsPerRow(triangle.a.xy, triangle.b.xy, triangle.c.xy, texels));
        jobCount = (uint(size.y) + rows - 1u) / rows;
    }
    barrier();

    uint place = large ? atomicAdd(groupTriangles, 1u) : 0u;
    uint job = jobCount > 0u ? atomicAdd(groupJobs, jobCount) : 0u;
    barrier();
    if (thread == 0u && groupTriangles > 0u) {
        firstTriangle = kLargeInCompute ? reserveForJobs() : reserveInRun(runOf(cascade, instance.alphaTest));
        if (firstTriangle == kAbsent) spill(survivor.origin / kBundleClusters, 1u << survivor.origin % kBundleClusters);
    }
    if (thread == 0u && kSmallInCompute) {
        atomicAdd(lists.trianglesInCompute, survivor.triangleCount - (kLargeInCompute ? 0u : groupTriangles));
    }
    barrier();

    if (large && firstTriangle != kAbsent) {
        if (kLargeInCompute) triangle.cascadeAndJob += (firstJob + job) * kSunfitMaxCascades;
        largeTriangles[firstTriangle + place] = triangle;
        for (uint i = 0u; i < jobCount; ++i) jobs[firstJob + job + i] = firstTriangle + place;
    }
    if (kSmallInCompute && small && size.x > 0) rasterize(triangle, texels, texels.yw, ivec2(1), 0);
}
