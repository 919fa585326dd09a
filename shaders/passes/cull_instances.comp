#version 450
// Tests each instance against each cascade's floors, and lists the survivors' clusters in bundles. That list has room
// for every instance in every cascade.
#extension GL_GOOGLE_include_directive : require

#include "common/batch.glsl"

layout(local_size_x = 64) in;

const uint kBundlesPerGroup = 2u;

shared uint groupBundles;
shared uint groupStart;

void main() {
    uint index = linearGroup() * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    uint cascade = gl_WorkGroupID.z;
    if (gl_LocalInvocationIndex == 0u) groupBundles = 0u;
    barrier();

    uint count = 0u;
    if (index < batch.instanceCount && cascade < sunfit.cascadeCount) {
        Instance instance = instances[index];
        if (instance.page == batch.page && (instance.hiddenViews & batch.viewMask) == 0u &&
            boxMatters(placementOf(instance, cascade), cascade, instance.center, instance.halfSize)) {
            count = (instance.clusterCount + kBundleClusters - 1u) / kBundleClusters;
        }
    }
    uint first = count > 0u ? atomicAdd(groupBundles, count) : 0u;
    barrier();
    if (gl_LocalInvocationIndex == 0u && groupBundles > 0u) {
        groupStart = atomicAdd(lists.bundleGroups.count, groupBundles);
        COVER_GROUPS(lists.bundleGroups, (groupStart + groupBundles + kBundlesPerGroup - 1u) / kBundlesPerGroup);
    }
    barrier();
    first += groupStart;
    for (uint i = 0u; i < count; ++i) {
        bundles[first + i] = Bundle(index * kSunfitMaxCascades + cascade, i * kBundleClusters, 0u, 0u);
    }
}
