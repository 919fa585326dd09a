// What culling and rasterising one page of casters bind, in the order of CasterDraw's list.
#ifndef BATCH_GLSL
#define BATCH_GLSL

#define SUNFIT_READ_FIT_FIRST
#define SUNFIT_TILES_BINDING 1
#define GRIDS_BINDING 2
#define PAGE_BINDING 3
#include "common/page.glsl"
#include "common/placement.glsl"
#include "sunfit/cull.glsl"

layout(binding = 4, std140) uniform BatchBlock { Batch boundBatch; };
#if defined(SUNFIT_WEB) && !defined(SUNFIT_IN_RUNS)
#define batch boundBatch
#else
Batch batch = boundBatch;
#endif
layout(binding = 5, std430) readonly buffer InstanceBlock { Instance instances[]; };
layout(binding = 6, std430) buffer ListsBlock { Lists lists; };
layout(binding = 7, std430) buffer BundleBlock { Bundle bundles[]; };

// Of cull_clusters.comp.
const uint kBundlesPerGroup = 8u;

bool boxMatters(uint cascade, mat2x3 box) {
    // A box between texel centres covers none.
    bool coversCenter = all(lessThanEqual(ceil(box[0].xy - 0.5), floor(box[1].xy - 0.5)));
    return any(bvec2(coversCenter, batch.exact != 0u)) &&
           sunfitRisesAboveFloor(cascade, box[0].xy, box[1].xy, box[1].z, 2u);
}

uint runOf(uint cascade, uint alphaTest) { return 2u * cascade + uint(alphaTest != kAbsent); }

// Hands clusters that found a list full to the path that needs no list.
void spill(uint bundle, uint clusterBits) {
    uint before = atomicOr(bundles[bundle].spilled, clusterBits);
    atomicAdd(lists.clustersSpilled, uint(bitCount(clusterBits & ~before)));
    if (before != 0u) return;
    uint place = atomicAdd(lists.spillDraw.instanceCount, 1u);
    bundles[place].spilledBundle = bundle;
    COVER_GROUPS(lists.spillGroups, place, place + 1u);
}

#endif
