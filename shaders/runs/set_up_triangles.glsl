// A thread takes every fourth triangle of a cluster, and lists each for the hardware by itself.
layout(local_size_x = 4) in;

void listOccluder(uint triangle) {
    uint place = atomicAdd(lists.occluderGroups.count, 1u);
    if (place >= batch.occluderCapacity) return;
    occluders[place] = triangle;
    COVER_GROUPS(lists.occluderGroups, place, place + 1u);
}

void main() {
    if (linearGroup() >= min(lists.clusterGroups.count, batch.survivorCapacity)) return;
    Survivor survivor = survivors[linearGroup()];
    uint cascade = survivor.placement % kSunfitMaxCascades;
    Instance instance = instances[survivor.placement / kSunfitMaxCascades];
    Placement placement = placementOf(instance, cascade);
    uint run = runOf(cascade, instance.alphaTest);
    uvec2 range = rangeOfRun(run);

    uint listed = 0u;
    bool full = false;
    uint next = gl_LocalInvocationIndex;
    do {
        LargeTriangle triangle;
        bool covers;
        do {
            uint indices = survivor.indices + 3u * min(next, survivor.triangleCount - 1u);
            triangle = placeTriangle(instance, placement, cascade, indices, kSnapped);
            covers = next < survivor.triangleCount && extentOf(triangle).z > 0;
            next += gl_WorkGroupSize.x;
        } while (!covers && next < survivor.triangleCount);
        if (covers && risesAboveFloor(triangle)) {
            uint place = atomicAdd(lists.runFill[run], 1u);
            full = range.x + place >= range.y;
            if (!full) {
                listed = place + 1u;
                largeTriangles[range.x + place] = triangle;
                if (mayOcclude(triangle)) listOccluder(range.x + place);
            }
        }
    } while (next < survivor.triangleCount && !full);

    lists.runDraws[run].firstVertex = 3u * range.x;
    atomicMax(lists.runDraws[run].vertexCount, 3u * listed);
    if (full) spill(survivor.origin / kBundleClusters, 1u << survivor.origin % kBundleClusters);
}
