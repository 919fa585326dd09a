#version 450
// Rasterises the large triangles, a band of rows in each job. One thread makes a job ready, or drops it if it is
// hidden, and then the group draws its jobs together.
#extension GL_GOOGLE_include_directive : require

#define TARGET_BINDING 10
#include "common/rasterize.glsl"
const uint kMostStrips = kJobsPerGroup;
const uint kMostLanes = kJobsPerGroup * uint(kJobLanes);
#include "common/lanes.glsl"

layout(local_size_x = 64) in;

layout(binding = 8, std430) readonly buffer TriangleBlock { LargeTriangle largeTriangles[]; };
layout(binding = 9, std430) readonly buffer JobBlock { uint jobs[]; };

shared Canvas canvasOfStrip[kMostStrips];
shared uint alphaTestOfStrip[kMostStrips];
shared float coatsOfStrip[kMostStrips][9];

// The columns from the first tile in which the rows rise above the floor to the last.
ivec2 visibleColumns(Scan scan, Strip strip, Canvas canvas, ivec2 rows) {
    int shift = int(sunfit.lookup.tileShift);
    int size = 1 << shift;
    ivec2 visible = scan.texels.zx;
    for (int top = rows.x; top < rows.y; top = (top & -size) + size) {
        vec2 centers = vec2(top, min((top & -size) + size, rows.y) - 1) + 0.5;
        ivec2 reach = ivec2(clamp(reachBetween(scan, centers) + vec2(-1.0, 2.0), scan.texels.x, scan.texels.z));
        uint tiles = tilesOfRow(canvas, top);
        for (int x = reach.x & -size; x < reach.y; x += size) {
            float highest =
                depthsOver(strip, vec2(float(x) + 0.5, centers.x), vec2(float(x + size) - 0.5, centers.y)).y;
            if (highest > sunfitFloors[tiles + uint(x >> shift)])
                visible = ivec2(min(visible.x, x), max(visible.y, x + size));
        }
    }
    return ivec2(max(visible.x, scan.texels.x), min(visible.y, scan.texels.z));
}

void addJob(uint job) {
    LargeTriangle triangle = largeTriangles[jobs[job]];
    ivec4 texels = texelsUnder(triangle.a.xy, triangle.b.xy, triangle.c.xy, sunfit.lookup.resolution);
    int laneShift = laneShiftOf(triangle, texels);
    int band = int(job - triangle.cascadeAndJob / kSunfitMaxCascades);
    ivec2 bands = min(bandsOf(texels).x + (band + ivec2(0, 1)) * (kJobLanes >> laneShift), bandsOf(texels).y);
    Scan scan = scanOf(triangle.a, triangle.b, triangle.c, texels);
    Strip strip = stripOf(scan);
    Canvas canvas = canvasOf(triangle.cascadeAndJob % kSunfitMaxCascades, vec2(0.0));
    canvas.columns = vec2(visibleColumns(scan, strip, canvas, clamp(2 * bands, texels.y, texels.w)));
    if (canvas.columns.x >= canvas.columns.y) return;

    uint number = addStrip(strip, bands, texels.w, laneShift);
    canvasOfStrip[number] = canvas;
    alphaTestOfStrip[number] = triangle.alphaTest;
    if (!isCutOut(triangle.alphaTest)) return;
    mat3 coats = coatsOf(triangle, scan);
    for (uint i = 0u; i < 9u; ++i) coatsOfStrip[number][i] = coats[i / 3u][i % 3u];
}

void main() {
    emptyStrips();
    barrier();
    // Neighbours in the list are alike, so each group takes its jobs from all along it.
    uint jobCount = min(lists.jobGroups.count, batch.jobCapacity);
    uint groups = groupsForJobs(jobCount);
    uint job = linearGroup() + gl_LocalInvocationIndex * groups;
    if (linearGroup() < groups && job < jobCount && jobs[job] != kAbsent) addJob(job);
    barrier();

    uint count = laneCount();
    for (uint index = gl_LocalInvocationIndex; index < count; index += 64u) {
        uint number = stripOfLane(index);
        Strip strip = strips[number];
        if (isCutOut(alphaTestOfStrip[number])) {
            mat3 coats;
            for (uint i = 0u; i < 9u; ++i) coats[i / 3u][i % 3u] = coatsOfStrip[number][i];
            drawLane(strip, laneOf(strip, index), canvasOfStrip[number], true, alphaTestOfStrip[number], coats);
        } else {
            drawOpaqueLane(strip, laneOf(strip, index), canvasOfStrip[number]);
        }
    }
}
