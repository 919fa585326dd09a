// Writes a triangle's texels into the word map, at TARGET_BINDING. Depths are not negative, so the greatest bits win.
#ifndef RASTERIZE_GLSL
#define RASTERIZE_GLSL

#include "common/batch.glsl"
// After the file that says where the page is bound.
#include "common/alpha.glsl"
#include "common/triangles.glsl"

layout(constant_id = 0) const bool kAnyAlphaTest = true;

layout(binding = TARGET_BINDING, r32ui) uniform uimage2DArray wordMap;

const bool kSnapped = true;
const uint kJobsPerGroup = 16u;
// A large triangle is shared out among threads, a few abreast on each band of this many rows.
const uint kBandRows = 4u;

// The texel centres in the triangle's box; zeros if there is nothing to draw.
ivec4 extentOf(LargeTriangle triangle) {
    ivec4 texels = texelsUnder(triangle.a.xy, triangle.b.xy, triangle.c.xy, sunfit.lookup.resolution);
    return isDrawable(triangle) && all(lessThan(texels.xy, texels.zw)) ? texels : ivec4(0);
}

// Whether one thread can draw it alone.
bool isSmall(uint cascade, ivec4 texels) {
    return max(texels.z - texels.x, texels.w - texels.y) <= int(batch.smallTexels);
}

uint threadsPerRow(vec2 a, vec2 b, vec2 c, ivec4 texels) {
    float height = max(max(a.y, b.y), c.y) - min(min(a.y, b.y), c.y);
    precise float area = abs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y));
    // Compared, not divided, since two shaders must agree on the result.
    uint threads = 1u;
    for (uint more = 2u; more <= 16u; more *= 2u) {
        if (area >= 8.0 * float(more) * height && texels.z - texels.x >= 4 * int(more)) threads = more;
    }
    return threads;
}

uint jobsFor(LargeTriangle triangle, ivec4 texels) {
    uint bands = (uint(texels.w - texels.y) + kBandRows - 1u) / kBandRows;
    return (bands * threadsPerRow(triangle.a.xy, triangle.b.xy, triangle.c.xy, texels) + kJobThreads - 1u) /
           kJobThreads;
}

// One thread's share of a triangle: every `stride.y`th row of `rows`, and in each every `stride.x`th texel from
// `phase`.
void rasterize(LargeTriangle triangle, ivec4 texels, ivec2 rows, ivec2 stride, int phase) {
    uint cascade = triangle.cascadeAndJob % kSunfitMaxCascades;
    Scan scan = scanOf(triangle.a, triangle.b, triangle.c, texels);
    mat2 weights = weightsPerTexel(triangle.a.xy, triangle.b.xy, triangle.c.xy);
    vec2 depthPerTexel = (vec2(triangle.b.z, triangle.c.z) - triangle.a.z) * weights;
    // A sliver's plane is ill defined, but never rises above its corners.
    float highest = max(max(triangle.a.z, triangle.b.z), triangle.c.z);

    bool cutOut = kAnyAlphaTest && triangle.alphaTest != kAbsent;
    AlphaTest test;
    vec3 firstCoat;
    mat2x3 coatPerTexel;
    if (cutOut) {
        test = loadAlphaTest(triangle.alphaTest);
        uvec3 corners = loadUvec3(triangle.indices);
        firstCoat = coatOfVertex(test, corners.x);
        coatPerTexel =
            mat2x3(coatOfVertex(test, corners.y) - firstCoat, coatOfVertex(test, corners.z) - firstCoat) * weights;
    }

    ivec3 square = ivec3(sunfitSquareOf(sunfit.lookup, cascade));
    uint tileShift = sunfit.lookup.tileShift;
    for (int y = rows.x; y < rows.y; y += stride.y) {
        ivec2 span = spanOf(scan, y);
        uint rowOfTiles = sunfitTileIndex(cascade, 0u, uvec2(0u, y >> tileShift));
        vec2 offset = vec2(span.x + phase, y) + 0.5 - triangle.a.xy;
        float rowDepth = triangle.a.z + offset.y * depthPerTexel.y;
        for (int x = span.x + phase; x < span.y; x += stride.x, offset.x += float(stride.x)) {
            float depth = min(rowDepth + offset.x * depthPerTexel.x, highest);
            if (!(depth > sunfitFloors[rowOfTiles + uint(x >> tileShift)])) continue;
            if (cutOut && !passesAlphaTest(test, firstCoat + coatPerTexel * offset)) continue;
            imageAtomicMax(wordMap, square + ivec3(x, y, 0), floatBitsToUint(depth));
        }
    }
}

#endif
