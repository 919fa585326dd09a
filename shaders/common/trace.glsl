// The exact filter's counterpart of rasterize.glsl, with the same functions: a triangle is tested against the samples
// in the cells that it touches. Its extent counts cells.
#ifndef TRACE_GLSL
#define TRACE_GLSL

#define SAMPLES_BINDING TARGET_BINDING
#include "common/batch.glsl"
// After the file that says where the page is bound.
#include "common/alpha.glsl"
#include "common/samples.glsl"
#include "common/triangles.glsl"

layout(constant_id = 0) const bool kAnyAlphaTest = true;

const bool kSnapped = false;
const uint kJobsPerGroup = 8u;
// More than this is too much for one thread while its neighbours wait.
const int kMostSmallRows = 8;
const uint kMostSmallSamples = 64u;

ivec4 extentOf(LargeTriangle triangle) {
    vec4 rect = rectAround(triangle.a.xy, triangle.b.xy, triangle.c.xy);
    bool onMap = all(lessThan(rect.xy, vec2(sunfit.lookup.resolution))) && all(greaterThan(rect.zw, vec2(0.0)));
    return isDrawable(triangle) && onMap ? ivec4(cellAt(rect.xy), cellAt(rect.zw) + 1) : ivec4(0);
}

// Empties the extent if it holds no sample.
bool isSmall(LargeTriangle triangle, inout ivec4 cells, bool orJobs) {
    if (cells.w - cells.y > kMostSmallRows) return false;
    uint count = 0u;
    for (int row = cells.y; row < cells.w; ++row) {
        uvec2 range = samplesInCells(triangle.cascadeAndJob, row, cells.x, cells.z - 1);
        count += range.y - range.x;
    }
    if (count == 0u) cells = ivec4(0);
    return count <= kMostSmallSamples;
}

// A thread for each row.
uint jobsFor(LargeTriangle triangle, ivec4 cells) { return (uint(cells.w - cells.y) + kJobThreads - 1u) / kJobThreads; }

uint groupsForJobs(uint jobs) { return (jobs + kJobsPerGroup - 1u) / kJobsPerGroup; }

struct Tracer {
    Scan scan;
    uint cascade;
    bool cutOut;
    AlphaTest test;
    mat3 coats;  // Of the top, middle and bottom corner.
};

Tracer tracerOf(LargeTriangle triangle) {
    Tracer tracer;
    tracer.scan = scanOf(triangle.a, triangle.b, triangle.c, ivec4(0));
    tracer.cascade = triangle.cascadeAndJob % kSunfitMaxCascades;
    tracer.cutOut = kAnyAlphaTest && triangle.alphaTest != kAbsent;
    if (tracer.cutOut) {
        tracer.test = loadAlphaTest(triangle.alphaTest);
        uvec3 corners = uvec3(tracer.scan.top.w, tracer.scan.middle.w, tracer.scan.bottom.w);
        for (uint i = 0u; i < 3u; ++i)
            tracer.coats[i] = coatOfVertex(tracer.test, words[triangle.indices + corners[i]]);
    }
    return tracer;
}

uvec2 samplesOfRow(Tracer tracer, int row) {
    // A little past the row each way, for the rounding of its bounds.
    vec2 reach = reachBetween(tracer.scan, (float(row) + vec2(-0.01, 1.01)) / tracing.cellsPerTexel.y);
    return samplesInCells(tracer.cascade, row, cellAt(reach.xx).x, cellAt(reach.yy).x);
}

// Tests every `stride`th sample of a range.
void traceSamples(Tracer tracer, uvec2 range, uint stride) {
    Scan scan = tracer.scan;
    float highest = max(max(scan.top.z, scan.middle.z), scan.bottom.z);
    for (uint index = range.x; index < range.y; index += stride) {
        uvec4 entry = samples[index];
        vec3 place = uintBitsToFloat(entry.xyz);
        // This also passes over samples that are shadowed already.
        if (place.z >= highest) continue;
        vec3 weights;
        if (!covers(scan, place.xy, weights)) continue;
        float depth = scan.top.z + weights.y * (scan.middle.z - scan.top.z) + weights.z * (scan.bottom.z - scan.top.z);
        if (depth <= place.z || (tracer.cutOut && !passesAlphaTest(tracer.test, tracer.coats * weights))) continue;
        samples[index].z = floatBitsToUint(kHuge);
        atomicOr(shades[entry.w], tracing.subsampleBit);
    }
}

void drawShare(LargeTriangle triangle, ivec4 cells, ivec2 phase, ivec2 stride) {
    Tracer tracer = tracerOf(triangle);
    for (int row = cells.y + phase.y; row < cells.w; row += stride.y)
        traceSamples(tracer, samplesOfRow(tracer, row) + uvec2(phase.x, 0u), uint(stride.x));
}

void drawSmall(LargeTriangle triangle, ivec4 cells) {
    if (cells.z > 0) drawShare(triangle, cells, ivec2(0), ivec2(1));
}

#endif
