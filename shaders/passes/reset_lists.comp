#version 450
// Empties the lists before a batch of casters; before a frame's first, the counters and the top of the floors too.
#extension GL_GOOGLE_include_directive : require

#include "common/casters.glsl"
#include "common/clears.glsl"
#include "sunfit/tiles.glsl"

layout(local_size_x = 128) in;
layout(constant_id = 0) const bool kNewFrame = true;

layout(binding = 0, std430) writeonly buffer ListsBlock { Lists lists; };
layout(binding = 1, std430) writeonly buffer FloorBlock { float floors[]; };
layout(binding = 2, std430) writeonly buffer ClearBlock { Clears clears; };
layout(binding = 3, std140) uniform BandsBlock { uint spillBands; };

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint topStart = sunfitTileIndex(0u, kPatchLevel + 1u, uvec2(0u));
    for (uint cascade = 0u; kNewFrame && cascade < kSunfitMaxCascades; ++cascade) {
        if (topStart + thread < kSunfitTilesPerCascade)
            floors[cascade * kSunfitTilesPerCascade + topStart + thread] = kHuge;
    }
    if (thread < kRuns) {
        lists.runDraws[thread] = DrawArguments(0u, 1u, 0u, 0u);
        lists.runDemand[thread] = 0u;
        lists.runFill[thread] = 0u;
    }
    if (thread < kSunfitMaxCascades) {
        lists.wideFill[thread] = 0u;
        lists.directFill[thread] = 0u;
        lists.directCounts[thread] = 0u;
    }
    if (thread != 0u) return;

    const DispatchArguments none = DispatchArguments(0u, 0u, 1u, 0u);
    lists.bundleGroups = none;
    lists.clusterGroups = none;
    lists.jobGroups = none;
    lists.occluderGroups = none;
    lists.wideGroups = none;
    lists.wideTriangles = 0u;
    lists.rangeGroups = none;
    lists.samplesListed = 0u;
    lists.spillGroups = DispatchArguments(0u, 0u, kBundleClusters * spillBands, 0u);
    lists.spillDraw = DrawArguments(3u * kClusterTriangles * kBundleClusters, 0u, 0u, 0u);
    if (!kNewFrame) return;
    lists.trianglesRasterized = 0u;
    lists.trianglesInCompute = 0u;
    lists.clustersSpilled = 0u;
    lists.tilesDrawn = 0u;
    clears.groups = none;
    clears.binGroups = none;
    clears.draw = DrawArguments(6u, 0u, 0u, 0u);
}
