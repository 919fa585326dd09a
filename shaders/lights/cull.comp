#version 450
// Tests instances, then their clusters, against the faces of one light. It runs twice: to count each run's clusters,
// and, once the runs have their places, to list them.
#extension GL_GOOGLE_include_directive : require

#define PAGE_BINDING 2
#include "common/page.glsl"
#include "common/shares.glsl"
#include "lights/runs.glsl"

layout(local_size_x = 64) in;
layout(constant_id = 0) const bool kListing = false;

layout(binding = 5, std430) writeonly buffer ListBlock { ListedPart list[]; };

// The instance and its first cluster in this slice.
shared uvec2 ownerOfClaim[64];

// A bit for each face in which a box of the instance can cast.
uint facesOf(Instance instance, uint light, vec3 center, vec3 halfSize) {
    if (light == batch.lightCount) return 1u;
    SunfitLightLens lens = lights[light].light.lens;
    Placement placement = placementOf(instance, light);
    vec3 middle = product(placement.axes, center, placement.origin);
    vec3 reach = reachOfBox(placement, center, halfSize);
    if (length(max(abs(middle) - reach, 0.0)) > lens.range) return 0u;

    uint faces = 0u;
    for (uint face = 0u; face < kSunfitLightFaces; ++face) {
        vec3 place = sunfitInFace(middle, face);
        vec3 spread = abs(sunfitInFace(reach, face));
        float farthest = place.z + spread.z;
        vec2 offAxis = abs(place.xy) - spread.xy;
        bool inside = farthest >= lens.clearance && max(offAxis.x, offAxis.y) <= lens.edgeTangent * farthest;
        faces |= uint(inside && lights[light].light.tiles[face] != kSunfitNoTile) << face;
    }
    return faces;
}

uint runOf(Instance instance, uint light, uint face) {
    return light * kRunsPerLight + 2u * face + uint(instance.alphaTest != kAbsent);
}

void claimClusters(uint index, uint light, uint slice) {
    Instance instance = instances[index];
    if (instance.page != batch.page || (instance.hiddenViews & batch.viewMask) != 0u) return;
    uint share = (instance.clusterCount + batch.slices - 1u) / batch.slices;
    uint first = slice * share;
    if (first >= instance.clusterCount || facesOf(instance, light, instance.center, instance.halfSize) == 0u) return;
    uint count = min(share, instance.clusterCount - first);
    if (!kListing && light == batch.lightCount) {
        atomicAdd(runs[runOf(instance, light, 0u)].demand, count * kClusterParts);
    } else if (light < batch.lightCount || totals.anySpilled != 0u) {
        ownerOfClaim[claim(count).x] = uvec2(index, first);
    }
}

void addCluster(uint instanceIndex, uint clusterIndex, uint light) {
    Instance instance = instances[instanceIndex];
    Cluster cluster = loadCluster(instance.clusters, clusterIndex);
    // The whole runs are counted without reading a cluster.
    uint parts =
        light == batch.lightCount ? kClusterParts : (cluster.triangleCount + kPartTriangles - 1u) / kPartTriangles;
    for (uint faces = facesOf(instance, light, cluster.center, cluster.halfSize); faces != 0u; faces &= faces - 1u) {
        uint run = runOf(instance, light, uint(findLSB(faces)));
        if (!kListing) {
            atomicAdd(runs[run].demand, parts);
        } else if (runs[run].next != kAbsent) {
            uint place = atomicAdd(runs[run].next, parts);
            // Never, unless a compiler rounds the two passes' tests differently.
            if (place + parts > runs[run].draw.firstVertex / kPartCorners + runs[run].demand) continue;
            for (uint part = 0u; part < parts; ++part) {
                list[place + part] = ListedPart(instanceIndex, clusterIndex * kClusterParts + part);
            }
            atomicAdd(runs[run].draw.vertexCount, parts * kPartCorners);
        }
    }
}

void main() {
    uint index = linearGroup() / batch.slices * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    uint light = gl_WorkGroupID.z + batch.firstLight;
    if (gl_LocalInvocationIndex == 0u) claimed = 0u;
    barrier();
    if (index < batch.instanceCount) claimClusters(index, light, linearGroup() % batch.slices);
    barrier();
    uint total = claimedEntries();
    for (uint entry = gl_LocalInvocationIndex; entry < total; entry += gl_WorkGroupSize.x) {
        uint owner = claimOfEntry(entry);
        addCluster(ownerOfClaim[owner].x, ownerOfClaim[owner].y + entry - firstEntryOfClaim[owner], light);
    }
}
