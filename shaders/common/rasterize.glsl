// How the compute rasteriser cuts up the triangles that are not wide. A small one is drawn by the group that places it,
// and a large one becomes jobs; both are drawn in lanes.
#ifndef RASTERIZE_GLSL
#define RASTERIZE_GLSL

#include "common/canvas.glsl"

const bool kSnapped = true;
const uint kJobsPerGroup = 16u;
const int kMostSmallLanes = 32;
const int kJobLanes = 64;
const int kMostLaneShift = 4;
// There is no room to share a small cut-out's coats, so one thread draws it while its neighbours wait.
const int kMostSmallCutOutTexels = 36;
const uint kLeastJobGroups = 2048u;

// The texel centres in the triangle's box; zeros if there is nothing to draw.
ivec4 extentOf(LargeTriangle triangle) {
    ivec4 texels = texelsUnder(triangle.a.xy, triangle.b.xy, triangle.c.xy, sunfit.lookup.resolution);
    return isDrawable(triangle) && all(lessThan(texels.xy, texels.zw)) ? texels : ivec4(0);
}

int bandCount(ivec4 texels) { return bandsOf(texels).y - bandsOf(texels).x; }

// A band has 2^this lanes: at its widest, 2 to 4 columns for each, or half as many for a cut-out.
int laneShiftOf(LargeTriangle triangle, ivec4 texels) {
    vec2 a = triangle.a.xy;
    vec2 b = triangle.b.xy;
    vec2 c = triangle.c.xy;
    float area = abs(doubledArea(a, b, c));
    precise float height = max(max(a.y, b.y), c.y) - min(min(a.y, b.y), c.y);
    // Exponents are subtracted, since two shaders must agree on the result, and division rounds as it likes.
    int widest = min((floatBitsToInt(area) - floatBitsToInt(height)) >> 23, findMSB(texels.z - texels.x));
    return clamp(widest + 1 - (isCutOut(triangle.alphaTest) ? 1 : 2), 0, kMostLaneShift);
}

// Whether the group that places it draws it too. With `orJobs`, a triangle can be small in its box and still too much.
bool isSmall(LargeTriangle triangle, ivec4 texels, bool orJobs) {
    ivec2 size = texels.zw - texels.xy;
    bool light = isCutOut(triangle.alphaTest) ? size.x * size.y <= kMostSmallCutOutTexels
                                              : bandCount(texels) << laneShiftOf(triangle, texels) <= kMostSmallLanes;
    return max(size.x, size.y) <= int(batch.smallTexels) && bandCount(texels) <= kMostSmallLanes && (light || !orJobs);
}

uint jobsFor(LargeTriangle triangle, ivec4 texels) {
    return uint(((bandCount(texels) << laneShiftOf(triangle, texels)) + kJobLanes - 1) / kJobLanes);
}

// A short list is spread thin, so that it fills the device.
uint groupsForJobs(uint jobs) { return max((jobs + kJobsPerGroup - 1u) / kJobsPerGroup, min(jobs, kLeastJobGroups)); }

// One thread's share of a triangle, with no help: every `stride.y`th band and `stride.x`th column, from `phase`.
void drawShare(LargeTriangle triangle, ivec4 texels, ivec2 phase, ivec2 stride) {
    Scan scan = scanOf(triangle.a, triangle.b, triangle.c, texels);
    Strip strip = stripOf(scan);
    bool cutOut = isCutOut(triangle.alphaTest);
    mat3 coats = cutOut ? coatsOf(triangle, scan) : mat3(0.0);
    Canvas canvas = canvasOf(triangle.cascadeAndJob, vec2(texels.xz));
    for (int row = 2 * (bandsOf(texels).x + phase.y); row < texels.w; row += 2 * stride.y) {
        drawLane(strip, Lane(row, row + 1 == texels.w, phase.x, stride.x), canvas, cutOut, triangle.alphaTest, coats);
    }
}

#ifdef SMALL_TRIANGLES
const uint kMostStrips = 64u;
const uint kMostLanes = 64u * uint(kMostSmallLanes);
#include "common/lanes.glsl"

// All threads call this together, each with a triangle of one cluster or an empty extent.
void drawSmall(LargeTriangle triangle, ivec4 texels) {
    emptyStrips();
    barrier();
    if (texels.z > 0 && isCutOut(triangle.alphaTest)) {
        drawShare(triangle, texels, ivec2(0), ivec2(1));
    } else if (texels.z > 0) {
        int mostShift = findMSB(kMostSmallLanes) - 1 - findMSB(bandCount(texels) - 1);
        addStrip(stripOf(scanOf(triangle.a, triangle.b, triangle.c, texels)), bandsOf(texels), texels.w,
                 min(laneShiftOf(triangle, texels), mostShift));
    }
    barrier();
    Canvas canvas = canvasOf(triangle.cascadeAndJob, vec2(0.0, sunfit.lookup.resolution));
    uint count = laneCount();
    for (uint index = gl_LocalInvocationIndex; index < count; index += 64u) {
        Strip strip = strips[stripOfLane(index)];
        drawOpaqueLane(strip, laneOf(strip, index), canvas);
    }
}
#endif

#endif
