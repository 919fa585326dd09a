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
// A thread takes four rows at once, which lie in one row of tiles. A large triangle has a few threads abreast on each
// such band.
const int kBandRows = 4;

// The texel centres in the triangle's box; zeros if there is nothing to draw.
ivec4 extentOf(LargeTriangle triangle) {
    ivec4 texels = texelsUnder(triangle.a.xy, triangle.b.xy, triangle.c.xy, sunfit.lookup.resolution);
    return isDrawable(triangle) && all(lessThan(texels.xy, texels.zw)) ? texels : ivec4(0);
}

// The bands that an extent touches: the first, and one past the last.
ivec2 bandsOf(ivec4 texels) { return (texels.yw + ivec2(0, kBandRows - 1)) / kBandRows; }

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
    uint bands = uint(bandsOf(texels).y - bandsOf(texels).x);
    return (bands * threadsPerRow(triangle.a.xy, triangle.b.xy, triangle.c.xy, texels) + kJobThreads - 1u) /
           kJobThreads;
}

// One thread's share of a triangle: every `stride.y`th of `bands`, and in each every `stride.x`th column from `phase`.
void rasterize(LargeTriangle triangle, ivec4 texels, ivec2 bands, ivec2 stride, int phase) {
    uint cascade = triangle.cascadeAndJob % kSunfitMaxCascades;
    Scan scan = scanOf(triangle.a, triangle.b, triangle.c, texels);
    vec2 depthPerTexel = depthPerTexelOf(scan);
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
        coatPerTexel = mat2x3(coatOfVertex(test, corners.y) - firstCoat, coatOfVertex(test, corners.z) - firstCoat) *
                       weightsPerTexel(triangle.a.xy, triangle.b.xy, triangle.c.xy);
    }

    ivec3 square = ivec3(sunfitSquareOf(sunfit.lookup, cascade));
    uint tileShift = sunfit.lookup.tileShift;
    for (int y = bands.x * kBandRows; y < bands.y * kBandRows; y += stride.y * kBandRows) {
        ivec4 starts;
        ivec4 ends;
        for (int i = 0; i < kBandRows; ++i) {
            ivec2 span = spanOf(scan, y + i);
            bool any = all(bvec3(span.x < span.y, y + i >= texels.y, y + i < texels.w));
            starts[i] = any ? span.x : texels.z;
            ends[i] = any ? span.y : texels.x;
        }
        int end = max(max(ends.x, ends.y), max(ends.z, ends.w));
        int x = min(min(starts.x, starts.y), min(starts.z, starts.w)) + phase;
        vec4 offsetY = float(y) + vec4(0.5, 1.5, 2.5, 3.5) - triangle.a.y;
        vec4 rowDepths = triangle.a.z + offsetY * depthPerTexel.y;
        uint rowOfTiles = sunfitTileIndex(cascade, 0u, uvec2(0u, y >> tileShift));
        for (; x < end; x += stride.x) {
            float offsetX = float(x) + 0.5 - triangle.a.x;
            float floorDepth = sunfitFloors[rowOfTiles + uint(x >> tileShift)];
            vec4 depths = min(rowDepths + offsetX * depthPerTexel.x, highest);
            if (!(max(depths.x, depths.w) > floorDepth)) continue;
            uint rows = 0u;
            for (int i = 0; i < kBandRows; ++i)
                rows |= uint(all(bvec3(x >= starts[i], x<ends[i], depths[i]> floorDepth))) << i;
            for (uint untested = cutOut ? rows : 0u; kAnyAlphaTest && untested != 0u; untested &= untested - 1u) {
                int i = findLSB(untested);
                if (!passesAlphaTest(test, firstCoat + coatPerTexel * vec2(offsetX, offsetY.x + float(i))))
                    rows ^= 1u << i;
            }
            for (int i = 0; i < kBandRows; ++i) {
                if ((rows >> i & 1u) != 0u)
                    imageAtomicMax(wordMap, square + ivec3(x, y + i, 0), floatBitsToUint(depths[i]));
            }
        }
    }
}

#endif
