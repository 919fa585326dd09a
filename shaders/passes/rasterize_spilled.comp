#version 450
// Rasterises the clusters that found a list full, with no list: a whole group takes each triangle in turn.
#extension GL_GOOGLE_include_directive : require

#define TARGET_BINDING 8
#include "common/target.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    if (linearGroup() >= lists.spillDraw.instanceCount) return;
    Bundle bundle = bundles[bundles[linearGroup()].spilledBundle];
    uint lane = gl_WorkGroupID.z % kBundleClusters;
    if ((bundle.spilled >> lane & 1u) == 0u) return;

    uint cascade = bundle.placement % kSunfitMaxCascades;
    Instance instance = instances[bundle.placement / kSunfitMaxCascades];
    Placement placement = placementOf(instance, cascade);
    Cluster cluster = loadCluster(instance.clusters, bundle.firstCluster + lane);
    int firstRow = int(gl_WorkGroupID.z / kBundleClusters * gl_WorkGroupSize.y + gl_LocalInvocationID.y);
    ivec2 stride = ivec2(gl_WorkGroupSize.x, gl_NumWorkGroups.z / kBundleClusters * gl_WorkGroupSize.y);
    for (uint i = 0u; i < cluster.triangleCount; ++i) {
        LargeTriangle triangle =
            placeTriangle(instance, placement, cascade, instance.indices + cluster.firstIndex + 3u * i, kSnapped);
        drawShare(triangle, extentOf(triangle), ivec2(gl_LocalInvocationID.x, firstRow), stride);
    }
}
