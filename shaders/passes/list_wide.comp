#version 450
// One group takes one surviving cluster that may have wide triangles, and lists them for rasterize_bins.comp. If a list
// is full, it leaves them all to set_up_triangles.comp.
#extension GL_GOOGLE_include_directive : require

#define TARGET_BINDING 11
#include "common/rasterize.glsl"
// After the file that says how the fit is read.
#include "common/bins.glsl"

layout(local_size_x = 64) in;

layout(binding = 8, std430) buffer SurvivorBlock { Survivor survivors[]; };
layout(binding = 9, std430) writeonly buffer TriangleBlock { LargeTriangle largeTriangles[]; };
layout(binding = 10, std430) buffer WideBlock { uint wideWords[]; };

shared uint wideCount;
shared uint firstEntry;
shared uint firstTriangle;

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (linearGroup() >= min(lists.wideGroups.count, batch.wideCapacity)) return;
    if (thread == 0u) wideCount = 0u;
    uint listWords = batch.cascadeCount * batch.wideCapacity;
    uint number = wideWords[2u * listWords + linearGroup()];
    Survivor survivor = survivors[number];
    uint cascade = survivor.placement % kSunfitMaxCascades;
    LargeTriangle triangle = placeSurviving(survivor, instances[survivor.placement / kSunfitMaxCascades], kSnapped);
    ivec4 extent = extentOf(triangle);
    bool wide = thread < survivor.triangleCount && isWide(triangle, extent) && risesAboveFloor(triangle);
    barrier();
    uint own = wide ? atomicAdd(wideCount, 1u) : 0u;
    barrier();
    if (wideCount == 0u) return;
    if (thread == 0u) {
        firstEntry = atomicAdd(lists.wideFill[cascade], wideCount);
        firstTriangle = atomicAdd(lists.wideTriangles, wideCount);
    }
    barrier();

    bool listed = firstEntry + wideCount <= batch.wideCapacity && firstTriangle + wideCount <= batch.triangleCapacity;
    if (thread == 0u && listed) survivors[number].triangleCount |= kWideTaken;
    if (!wide || firstEntry + own >= batch.wideCapacity) return;
    uint entry = cascade * batch.wideCapacity + firstEntry + own;
    wideWords[entry] = listed ? keyOfTexels(extent.xy, extent.zw - 1) : kEmptyKey;
    wideWords[listWords + entry] = firstTriangle + own;
    if (listed) largeTriangles[firstTriangle + own] = triangle;
}
