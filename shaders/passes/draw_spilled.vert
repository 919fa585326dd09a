#version 450
// The clusters that found a list full, straight from their meshes: one instance of the draw for each bundle.
#extension GL_GOOGLE_include_directive : require

#include "common/draw_cascades.glsl"
// After the file that enables extensions.
#include "common/cut_out_outputs.glsl"
#define GRIDS_BINDING 3
#include "common/placement.glsl"

layout(binding = 4, std430) readonly buffer InstanceBlock { Instance instances[]; };
layout(binding = 5, std430) readonly buffer BundleBlock { Bundle bundles[]; };

void main() {
    emitNothing();
    emitCoat(kAbsent, 0u);
    Bundle bundle = bundles[bundles[gl_InstanceIndex].spilledBundle];
    uint cascade = bundle.placement % kSunfitMaxCascades;
    uint lane = uint(gl_VertexIndex) / (3u * kClusterTriangles);
    if (!isDrawn(cascade) || (bundle.spilled >> lane & 1u) == 0u) return;

    Instance instance = instances[bundle.placement / kSunfitMaxCascades];
    Cluster cluster = loadCluster(instance.clusters, bundle.firstCluster + lane);
    uint corner = uint(gl_VertexIndex) % (3u * kClusterTriangles);
    if (corner >= 3u * cluster.triangleCount) return;
    uint vertex = words[instance.indices + cluster.firstIndex + corner];
    sunfitEmitTexel(cascade,
                    snapVertex(placeVertex(placementOf(instance, cascade), loadVec3(instance.positions + 3u * vertex)),
                               sunfit.lookup.snapError));
    emitCoat(instance.alphaTest, vertex);
}
