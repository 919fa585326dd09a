// Writes a triangle into the word map, at TARGET_BINDING, row by row. Depths are not negative, so the greatest bits
// win.
#ifndef CANVAS_GLSL
#define CANVAS_GLSL

#include "common/batch.glsl"
// After the file that says where the page is bound.
#include "common/alpha.glsl"
#include "common/strips.glsl"
#include "common/triangles.glsl"

layout(constant_id = 0) const bool kAnyAlphaTest = true;

layout(binding = TARGET_BINDING, r32ui) uniform uimage2DArray wordMap;

// Every `stride`th column, from the `phase`th, of a triangle's texels in a band of two rows.
struct Lane {
    int row;     // Even, so that both rows lie in one row of tiles.
    bool alone;  // The triangle ends before the second row.
    int phase;
    int stride;
};

// The bands that an extent touches: the first, and one past the last.
ivec2 bandsOf(ivec4 texels) { return texels.yw + ivec2(0, 1) >> 1; }

bool isCutOut(uint alphaTest) { return kAnyAlphaTest && alphaTest != kAbsent; }

// A cut-out's coat at the top corner, for each column and for each row.
mat3 coatsOf(LargeTriangle triangle, Scan scan) {
    AlphaTest test = loadAlphaTest(triangle.alphaTest);
    uvec3 corners = triangle.indices + uvec3(scan.top.w, scan.middle.w, scan.bottom.w);
    vec3 top = coatOfVertex(test, words[corners.x]);
    mat2x3 perTexel = mat2x3(coatOfVertex(test, words[corners.y]) - top, coatOfVertex(test, words[corners.z]) - top) *
                      weightsPerTexel(scan.top.xy, scan.middle.xy, scan.bottom.xy);
    return mat3(top, perTexel[0], perTexel[1]);
}

// What a cascade's rows are drawn into.
struct Canvas {
    ivec3 square;
    uint firstTile;
    vec2 columns;  // The first, and one past the last.
};

Canvas canvasOf(uint cascade, vec2 columns) {
    return Canvas(ivec3(sunfitSquareOf(sunfit.lookup, cascade)), sunfitTileIndex(cascade, 0u, uvec2(0u)), columns);
}

uint tilesOfRow(Canvas canvas, int row) {
    return canvas.firstTile + uint(row >> sunfit.lookup.tileShift) * kSunfitTilesAcross;
}

// Writes those of the lane's texels that are above their floors.
void drawLane(Strip strip, Lane lane, Canvas canvas, bool cutOut, uint alphaTest, mat3 coats) {
    vec2 rows = float(lane.row) + vec2(0.5, 1.5);
    ivec2 upper = spanAt(strip, rows.x, canvas.columns);
    ivec2 lower = spanAt(strip, rows.y, canvas.columns);
    if (rows.x < strip.corners.y) upper = lower.xx;
    if (lane.alone) lower = upper.xx;

    ivec3 start = canvas.square + ivec3(0, lane.row, 0);
    uint tiles = tilesOfRow(canvas, lane.row);
    AlphaTest test;
    if (cutOut) test = loadAlphaTest(alphaTest);
    for (int x = min(upper.x, lower.x) + lane.phase; x < max(upper.y, lower.y); x += lane.stride) {
        float floorDepth = sunfitFloors[tiles + uint(x >> sunfit.lookup.tileShift)];
        for (int i = 0; i < 2; ++i) {
            ivec2 span = i == 0 ? upper : lower;
            vec2 center = vec2(float(x) + 0.5, rows[i]);
            float depth = depthAt(strip, center);
            if (all(bvec2(uint(x - span.x) < uint(span.y - span.x), depth > floorDepth)) &&
                (!cutOut || passesAlphaTest(test, coats * vec3(1.0, center - strip.corners.xy)))) {
                imageAtomicMax(wordMap, start + ivec3(x, i, 0), floatBitsToUint(depth));
            }
        }
    }
}

void drawOpaqueLane(Strip strip, Lane lane, Canvas canvas) { drawLane(strip, lane, canvas, false, kAbsent, mat3(0.0)); }

#endif
