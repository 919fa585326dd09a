#version 450
// Tests each listed cluster against its cascade's floors. Survivors are listed for set_up_triangles.comp or, with
// kDirectDraws, become indexed draws for the hardware, neighbours in a mesh sharing one.
#extension GL_GOOGLE_include_directive : require

#include "common/batch.glsl"
// After the file that says how the fit is read.
#include "common/bins.glsl"

layout(local_size_x = 32, local_size_y = 8) in;
layout(constant_id = 0) const bool kAnyInCompute = true;
layout(constant_id = 1) const bool kDirectDraws = false;
layout(constant_id = 2) const bool kAnyInHardware = true;
layout(constant_id = 3) const bool kBinned = false;

layout(binding = 8, std430) writeonly buffer SurvivorBlock { Survivor survivors[]; };
layout(binding = 9, std430) writeonly buffer DirectBlock { DirectDraw directDraws[]; };
layout(binding = 10, std430) writeonly buffer WideBlock { uint wideWords[]; };

// A wider cluster has triangles that are worth culling one by one, and that may hide others.
const float kWidestDirectTiles = 24.0;

// One for each bundle of the group.
struct Tally {
    uint listedBits;
    uint directBits;
    uint listedTriangles;
    uint directTriangles;
    uint firstSurvivor;
    uint firstDraw;
};
shared Tally tallies[kBundlesPerGroup];
shared uint groupTriangles;
shared uint groupSurvivors;
shared uint groupStart;
#define TALLY tallies[gl_LocalInvocationID.y]

uint startsOfRuns(uint bits) { return bits & ~(bits << 1); }
uint bitsBefore(uint bits, uint lane) { return uint(bitCount(bits & ((1u << lane) - 1u))); }

void reserve(uint cascade, uint run) {
    Tally tally = TALLY;
    uint triangles = tally.listedTriangles + tally.directTriangles;
    if (triangles == 0u) return;
    atomicAdd(groupTriangles, triangles);

    if (kDirectDraws && tally.directBits != 0u) {
        uint draws = uint(bitCount(startsOfRuns(tally.directBits)));
        uint first = atomicAdd(lists.directFill[cascade], draws);
        tally.firstDraw = cascade * batch.directCapacity + first;
        if (first + draws <= batch.directCapacity) {
            atomicMax(lists.directCounts[cascade], first + draws);
        } else {
            tally = Tally(tally.listedBits | tally.directBits, 0u, triangles, 0u, 0u, 0u);
        }
    }
    if (tally.listedBits != 0u) {
        tally.firstSurvivor = atomicAdd(groupSurvivors, uint(bitCount(tally.listedBits)));
        if (kAnyInHardware) atomicAdd(lists.runDemand[run], tally.listedTriangles);
    }
    TALLY = tally;
}

// Once for the group, since with many small instances the shared counters are the bottleneck.
void reserveForGroup() {
    uint triangles = groupTriangles;
    uint count = groupSurvivors;
    if (triangles == 0u) return;
    atomicAdd(lists.trianglesRasterized, triangles);
    if (kAnyInCompute) atomicAdd(lists.trianglesInCompute, triangles);
    groupStart = atomicAdd(lists.clusterGroups.count, count);
    uvec2 groups = min(groupStart + uvec2(0u, count), batch.survivorCapacity);
    COVER_GROUPS(lists.clusterGroups, groups.x, groups.y);
}

void listDirectDraw(uint place, Instance instance, Placement placement, Cluster first, Cluster last) {
    DirectDraw draw;
    draw.indexCount = last.firstIndex + 3u * last.triangleCount - first.firstIndex;
    draw.instanceCount = 1u;
    draw.firstIndex = instance.indices + first.firstIndex;
    draw.baseVertex = instance.positions / 3u;
    draw.firstInstance = place;
    draw.sinkPerUnit = placement.sinkPerUnit;
    draw.unused = uvec2(0u);
    for (uint axis = 0u; axis < 3u; ++axis) draw.axes[axis] = vec4(placement.axes[axis], placement.origin[axis]);
    directDraws[place] = draw;
}

// For list_wide.comp. A cluster that finds no room has its wide triangles drawn as large ones.
void offerToBins(uint survivor, Instance instance, Placement placement, uint index) {
    mat3 rows = transpose(placement.axes);
    float area = largestAreaIn(instance.clusters, index) * length(cross(rows[0], rows[1]));
    if (instance.alphaTest != kAbsent || !(area >= leastWideArea())) return;
    uint place = atomicAdd(lists.wideGroups.count, 1u);
    if (place >= batch.wideCapacity) return;
    wideWords[2u * batch.cascadeCount * batch.wideCapacity + place] = survivor;
    COVER_GROUPS(lists.wideGroups, place, place + 1u);
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint bundleIndex = linearGroup() * gl_WorkGroupSize.y + gl_LocalInvocationID.y;
    if (lane == 0u) TALLY = Tally(0u, 0u, 0u, 0u, 0u, 0u);
    if (gl_LocalInvocationIndex == 0u) {
        groupTriangles = 0u;
        groupSurvivors = 0u;
    }
    barrier();

    // A group past the list's end repeats the last bundle, and lists nothing.
    uint bundleCount = lists.bundleGroups.count;
    Bundle bundle = bundles[min(bundleIndex, bundleCount - 1u)];
    uint cascade = bundle.placement % kSunfitMaxCascades;
    Instance instance = instances[bundle.placement / kSunfitMaxCascades];
    Placement placement = placementOf(instance, cascade);
    uint index = bundle.firstCluster + lane;
    Cluster cluster = loadCluster(instance.clusters, min(index, instance.clusterCount - 1u));
    mat2x3 box = placeBox(placement, cluster.center, cluster.halfSize);
    if (bundleIndex < bundleCount && index < instance.clusterCount && boxMatters(cascade, box)) {
        vec2 tiles = (box[1].xy - box[0].xy) / float(1u << sunfit.lookup.tileShift);
        if (kDirectDraws && instance.alphaTest == kAbsent && max(tiles.x, tiles.y) <= kWidestDirectTiles) {
            atomicOr(TALLY.directBits, 1u << lane);
            atomicAdd(TALLY.directTriangles, cluster.triangleCount);
        } else {
            atomicOr(TALLY.listedBits, 1u << lane);
            atomicAdd(TALLY.listedTriangles, cluster.triangleCount);
        }
    }
    barrier();
    if (lane == 0u) reserve(cascade, runOf(cascade, instance.alphaTest));
    barrier();
    if (gl_LocalInvocationIndex == 0u) reserveForGroup();
    barrier();

    Tally tally = TALLY;
    uint runStarts = startsOfRuns(tally.directBits);
    if (kDirectDraws && (runStarts >> lane & 1u) != 0u) {
        uint runLength = min(uint(findLSB(~(tally.directBits >> lane))), kBundleClusters);
        listDirectDraw(tally.firstDraw + bitsBefore(runStarts, lane), instance, placement, cluster,
                       loadCluster(instance.clusters, index + runLength - 1u));
    }
    if ((tally.listedBits >> lane & 1u) == 0u) return;
    uint place = groupStart + tally.firstSurvivor + bitsBefore(tally.listedBits, lane);
    if (place < batch.survivorCapacity) {
        survivors[place] = Survivor(bundle.placement, instance.indices + cluster.firstIndex, cluster.triangleCount,
                                    bundleIndex * kBundleClusters + lane);
#ifndef SUNFIT_WEB
        if (kBinned) offerToBins(place, instance, placement, index);
#endif
    } else {
        spill(bundleIndex, 1u << lane);
    }
}
