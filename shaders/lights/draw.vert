#version 450
// A run of listed clusters in one face's viewport, straight from their meshes.
#extension GL_GOOGLE_include_directive : require

#define DRAWING
#ifdef CUT_OUT
#include "common/cut_out_outputs.glsl"
#else
#define PAGE_BINDING 2
#include "common/page.glsl"
#endif
#include "lights/placement.glsl"

layout(binding = 3, std430) readonly buffer ListBlock { ListedPart list[]; };

layout(location = 0) in uint lightAndFace;

void main() {
    ListedPart entry = list[uint(gl_VertexIndex) / kPartCorners];
    Instance instance = instances[entry.instance];
    Cluster cluster = loadCluster(instance.clusters, entry.part / kClusterParts);
    // Corners past the cluster's last repeat it, and make triangles with no area.
    uint corner = min(entry.part % kClusterParts * kPartCorners + uint(gl_VertexIndex) % kPartCorners,
                      3u * cluster.triangleCount - 1u);
    uint vertex = words[instance.indices + cluster.firstIndex + corner];

    uint light = lightAndFace / kSunfitLightFaces;
    Placement placement = placementOf(instance, light);
    vec3 place = sunfitInFace(product(placement.axes, loadVec3(instance.positions + 3u * vertex), placement.origin),
                              lightAndFace % kSunfitLightFaces);
    gl_Position = vec4(place.xy / lights[light].light.lens.edgeTangent, lights[light].light.lens.clearance, place.z);
#ifdef CUT_OUT
    emitCoat(instance.alphaTest, vertex);
#endif
}
