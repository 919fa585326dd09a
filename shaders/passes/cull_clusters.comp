#version 450
// Tests each listed cluster against its cascade's floors.
#extension GL_GOOGLE_include_directive : require

#include "common/batch.glsl"

layout(local_size_x = 32, local_size_y = 2) in;
layout(constant_id = 0) const bool kAnyInCompute = true;

layout(binding = 8, std430) writeonly buffer SurvivorBlock { Survivor survivors[]; };

shared uint survivorBits[2];
shared uint triangleCounts[2];
shared uint firstSurvivors[2];

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint row = gl_LocalInvocationID.y;
    uint bundleIndex = linearGroup() * gl_WorkGroupSize.y + row;
    if (lane == 0u) {
        survivorBits[row] = 0u;
        triangleCounts[row] = 0u;
    }
    barrier();

    Survivor survivor = Survivor(0u, 0u, 0u, bundleIndex * kBundleClusters + lane);
    uint run = 0u;
    if (bundleIndex < lists.bundleGroups.count) {
        survivor.placement = bundles[bundleIndex].placement;
        uint cascade = survivor.placement % kSunfitMaxCascades;
        uint index = bundles[bundleIndex].firstCluster + lane;
        Instance instance = instances[survivor.placement / kSunfitMaxCascades];
        run = runOf(cascade, instance.alphaTest);
        Cluster cluster = loadCluster(instance.clusters, min(index, instance.clusterCount - 1u));
        if (index < instance.clusterCount &&
            boxMatters(placementOf(instance, cascade), cascade, cluster.center, cluster.halfSize)) {
            survivor.indices = instance.indices + cluster.firstIndex;
            survivor.triangleCount = cluster.triangleCount;
            atomicOr(survivorBits[row], 1u << lane);
            atomicAdd(triangleCounts[row], cluster.triangleCount);
        }
    }
    barrier();

    uint bits = survivorBits[row];
    if (lane == 0u && bits != 0u) {
        uint count = uint(bitCount(bits));
        firstSurvivors[row] = atomicAdd(lists.clusterGroups.count, count);
        uvec2 groups = min(firstSurvivors[row] + uvec2(0u, count), batch.survivorCapacity);
        COVER_GROUPS(lists.clusterGroups, groups.x, groups.y);
        atomicAdd(lists.runDemand[run], triangleCounts[row]);
        atomicAdd(lists.trianglesRasterized, triangleCounts[row]);
        if (kAnyInCompute) atomicAdd(lists.trianglesInCompute, triangleCounts[row]);
    }
    barrier();

    if (survivor.triangleCount == 0u) return;
    uint place = firstSurvivors[row] + uint(bitCount(bits & ((1u << lane) - 1u)));
    if (place < batch.survivorCapacity) {
        survivors[place] = survivor;
    } else {
        spill(bundleIndex, 1u << lane);
    }
}
