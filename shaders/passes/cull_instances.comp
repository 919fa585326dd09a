#version 450
// Tests each instance against each cascade's floors, and lists the survivors' clusters in bundles. That list has room
// for every instance in every cascade.
#extension GL_GOOGLE_include_directive : require

#include "common/batch.glsl"
#include "common/shares.glsl"
#include "common/uniformly.glsl"

layout(local_size_x = 64) in;

shared uint instanceOfClaim[64];
shared uint groupStart;

void main() {
    uint index = linearGroup() * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    uint cascade = gl_WorkGroupID.z;
    // A cascade that is cached whole needs nothing.
    if (uniformly(sunfitFloors[sunfitTileIndex(cascade, kSunfitTileLevels - 1u, uvec2(0u))] >= kHuge)) return;
    if (gl_LocalInvocationIndex == 0u) claimed = 0u;
    barrier();

    uint count = 0u;
    if (index < batch.instanceCount && cascade < sunfit.cascadeCount) {
        Instance instance = instances[index];
        if (instance.page == batch.page && (instance.hiddenViews & batch.viewMask) == 0u &&
            boxMatters(cascade, placeBox(placementOf(instance, cascade), instance.center, instance.halfSize))) {
            count = (instance.clusterCount + kBundleClusters - 1u) / kBundleClusters;
        }
    }
    if (count > 0u) instanceOfClaim[claim(count).x] = index;
    barrier();
    uint total = claimedEntries();
    if (gl_LocalInvocationIndex == 0u && total > 0u) {
        groupStart = atomicAdd(lists.bundleGroups.count, total);
        uvec2 groups = (groupStart + uvec2(0u, total) + kBundlesPerGroup - 1u) / kBundlesPerGroup;
        COVER_GROUPS(lists.bundleGroups, groups.x, groups.y);
    }
    barrier();
    for (uint entry = gl_LocalInvocationIndex; entry < total; entry += gl_WorkGroupSize.x) {
        uint owner = claimOfEntry(entry);
        bundles[groupStart + entry] = Bundle(instanceOfClaim[owner] * kSunfitMaxCascades + cascade,
                                             (entry - firstEntryOfClaim[owner]) * kBundleClusters, 0u, 0u);
    }
}
