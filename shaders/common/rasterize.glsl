// Writes a triangle's texels into the word map, at WORD_MAP_BINDING. Depths are not negative, so the greatest bits win.
#ifndef RASTERIZE_GLSL
#define RASTERIZE_GLSL

#include "common/alpha.glsl"
#include "common/batch.glsl"
#include "common/scan.glsl"

layout(constant_id = 0) const bool kAnyAlphaTest = true;

layout(binding = WORD_MAP_BINDING, r32ui) uniform uimage2DArray wordMap;

// One thread's share of a triangle: every `stride.y`th row of `rows`, and in each every `stride.x`th texel from
// `phase`.
void rasterize(LargeTriangle triangle, ivec4 texels, ivec2 rows, ivec2 stride, int phase) {
    uint cascade = triangle.cascadeAndJob % kSunfitMaxCascades;
    Scan scan = scanOf(triangle.a.xy, triangle.b.xy, triangle.c.xy, texels);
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
            imageAtomicMax(wordMap, ivec3(x, y, cascade), floatBitsToUint(depth));
        }
    }
}

#endif
