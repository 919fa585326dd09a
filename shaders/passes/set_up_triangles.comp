#version 450
// One group takes one surviving cluster. Each thread places a triangle and drops it, rasterises it if it is small, or
// lists it for the hardware or for rasterize_jobs.comp.
#extension GL_GOOGLE_include_directive : require

#define TARGET_BINDING 12
#define SMALL_TRIANGLES
#include "common/shares.glsl"
#include "common/target.glsl"
#include "common/uniformly.glsl"
// After the layout that it uses.
#include "common/bins.glsl"

#ifdef SUNFIT_WEB
const bool kSmallInCompute = false;
const bool kLargeInCompute = false;
#else
layout(constant_id = 1) const bool kSmallInCompute = true;
layout(constant_id = 2) const bool kLargeInCompute = true;
#endif

layout(binding = 8, std430) readonly buffer SurvivorBlock { Survivor survivors[]; };
layout(binding = 9, std430) writeonly buffer TriangleBlock { LargeTriangle largeTriangles[]; };
layout(binding = 10, std430) writeonly buffer JobBlock { uint jobs[]; };
layout(binding = 11, std430) writeonly buffer OccluderBlock { uint occluders[]; };

// The compute rasteriser has drawn the wide triangles by now, and raised the floors.
const bool kBinned = kLargeInCompute && kSnapped;

// Occluders are at least this many tiles in area. A smaller one seldom covers any, and the hardware gains only where a
// whole triangle is hidden.
const int kLeastOccluderTiles = kLargeInCompute ? 8 : 32;

shared uint groupOccluders;
shared uint firstTriangle;  // Absent if a list is full.
shared uint firstJob;
shared uint firstOccluder;

uint reserveForJobs() {
    uint first = atomicAdd(lists.runFill[0], claimCount());
    firstJob = atomicAdd(lists.jobGroups.count, claimedEntries());
    uvec2 listed = firstJob + uvec2(0u, claimedEntries());
    uvec2 groups =
        uvec2(groupsForJobs(min(listed.x, batch.jobCapacity)), groupsForJobs(min(listed.y, batch.jobCapacity)));
    COVER_GROUPS(lists.jobGroups, groups.x, groups.y);
    return first + claimCount() <= batch.triangleCapacity && listed.y <= batch.jobCapacity ? first : kAbsent;
}

// The runs share the list in proportion to the most that each could ask for.
uvec2 rangeOfRun(uint run) {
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
    return range;
}

uint reserveInRun(uint run) {
    uvec2 range = rangeOfRun(run);
    uint first = atomicAdd(lists.runFill[run], claimCount());
    if (range.x + first + claimCount() > range.y) return kAbsent;
    if (first == 0u) lists.runDraws[run].firstVertex = 3u * range.x;
    atomicMax(lists.runDraws[run].vertexCount, 3u * (first + claimCount()));
    return range.x + first;
}

void reserve(Survivor survivor, uint run) {
    firstTriangle = kLargeInCompute ? reserveForJobs() : reserveInRun(run);
    if (kSmallInCompute && !kLargeInCompute) atomicAdd(lists.trianglesInCompute, -claimCount());
    if (firstTriangle == kAbsent) {
        spill(survivor.origin / kBundleClusters, 1u << survivor.origin % kBundleClusters);
    } else if (groupOccluders > 0u) {
        firstOccluder = atomicAdd(lists.occluderGroups.count, groupOccluders);
        uvec2 groups = min(firstOccluder + uvec2(0u, groupOccluders), batch.occluderCapacity);
        COVER_GROUPS(lists.occluderGroups, groups.x, groups.y);
    }
}

bool mayOcclude(LargeTriangle triangle) {
    vec4 rect = rectAround(triangle.a.xy, triangle.b.xy, triangle.c.xy);
    float tile = float(1u << sunfit.lookup.tileShift);
    vec2 size = min(rect.zw, sunfit.lookup.resolution) - max(rect.xy, 0.0);
    float area = min(0.5 * abs(doubledArea(triangle.a.xy, triangle.b.xy, triangle.c.xy)), size.x * size.y);
    return all(bvec4(batch.occluderCapacity > 0u, triangle.alphaTest == kAbsent, min(size.x, size.y) > tile,
                     area >= float(kLeastOccluderTiles) * tile * tile));
}

#ifdef SUNFIT_IN_RUNS
#include "runs/set_up_triangles.glsl"
#else
layout(local_size_x = 64) in;

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (uniformly(linearGroup() >= min(lists.clusterGroups.count, batch.survivorCapacity))) return;
    if (thread == 0u) {
        claimed = 0u;
        groupOccluders = 0u;
    }
    Survivor survivor = survivors[linearGroup()];
    uint cascade = survivor.placement % kSunfitMaxCascades;
    Instance instance = instances[survivor.placement / kSunfitMaxCascades];
    LargeTriangle triangle = placeSurviving(survivor, instance, kSnapped);
    ivec4 extent = thread < (survivor.triangleCount & kCountBits) ? extentOf(triangle) : ivec4(0);
    if (kBinned && (survivor.triangleCount & kWideTaken) != 0u && isWide(triangle, extent)) extent = ivec4(0);
    if (kBinned && extent.z > 0 && !risesAboveFloor(triangle)) extent = ivec4(0);
    bool small = extent.z == 0 || (kSmallInCompute && isSmall(triangle, extent, kLargeInCompute));
    bool large = !small && (kBinned || risesAboveFloor(triangle));
    barrier();

    uvec2 share = large ? claim(kLargeInCompute ? jobsFor(triangle, extent) : 0u) : uvec2(0u);
    uint occluder = !kBinned && large && mayOcclude(triangle) ? atomicAdd(groupOccluders, 1u) : kAbsent;
    barrier();
    if (thread == 0u && claimCount() > 0u) reserve(survivor, runOf(cascade, instance.alphaTest));
    barrier();

    bool listed = firstTriangle != kAbsent;
    if (large && listed) {
        LargeTriangle entry = triangle;
        if (kLargeInCompute) entry.cascadeAndJob += (firstJob + share.y) * kSunfitMaxCascades;
        largeTriangles[firstTriangle + share.x] = entry;
        if (occluder != kAbsent && firstOccluder + occluder < batch.occluderCapacity)
            occluders[firstOccluder + occluder] = firstTriangle + share.x;
    }
#ifndef SUNFIT_WEB
    for (uint job = thread; kLargeInCompute && job < claimedEntries() && firstJob + job < batch.jobCapacity;
         job += gl_WorkGroupSize.x) {
        jobs[firstJob + job] = listed ? firstTriangle + claimOfEntry(job) : kAbsent;
    }
    if (kSmallInCompute) drawSmall(triangle, small ? extent : ivec4(0));
#endif
}
#endif
