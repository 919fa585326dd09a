#version 450
// Boxes around a shape's clusters, as its vertices stand now, and around the whole shape.
#extension GL_GOOGLE_include_directive : require

#define PAGE_BINDING 0
#define PAGE_WRITABLE
#include "common/box_keys.glsl"
#include "common/page.glsl"
#include "common/uniformly.glsl"

layout(local_size_x = 64) in;
// The shape's box must be emptied in a dispatch of its own.
layout(constant_id = 0) const bool kOnlyEmptyBoxes = false;

layout(binding = 1, std430) readonly buffer TaskBlock { BoundsTask tasks[]; };

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (uniformly(linearGroup() >= tasks.length())) return;
    BoundsTask task = tasks[linearGroup()];
    uint shapeBox = task.clusters - kBoxWords;
    if (kOnlyEmptyBoxes) {
        if (task.firstCluster == 0u && thread < 6u) words[shapeBox + thread] = 0u;
        return;
    }

    vec3 low = vec3(kHuge);
    vec3 high = vec3(-kHuge);
    uint index = task.firstCluster + thread;
    if (index < task.clusterCount) {
        Cluster cluster = loadCluster(task.restClusters, index);
        float largestArea = 0.0;
        for (uint triangle = 0u; triangle < cluster.triangleCount; ++triangle) {
            mat3 corners;
            for (uint i = 0u; i < 3u; ++i) {
                corners[i] =
                    loadVec3(task.positions + 3u * words[task.indices + cluster.firstIndex + 3u * triangle + i]);
                low = isFinite(corners[i]) ? min(low, corners[i]) : low;
                high = isFinite(corners[i]) ? max(high, corners[i]) : high;
            }
            float area = 0.5 * length(cross(corners[1] - corners[0], corners[2] - corners[0]));
            if (area > largestArea) largestArea = min(area, kHuge);
        }
        uint offset = task.clusters + index * kClusterWords;
        storeVec3(offset, 0.5 * low + 0.5 * high);
        storeVec3(offset + 4u, 0.5 * high - 0.5 * low);
        words[offset + 3u] = cluster.firstIndex;
        words[offset + 7u] = (floatBitsToUint(largestArea) & ~kCountBits) | cluster.triangleCount;
    }
    uint key = keyOfGroupBox(low, high);
    if (key != 0u) atomicMax(words[shapeBox + thread], key);
}
