// The compute rasteriser's geometry: a triangle as spans of texel centres, row by row.
//
// An edge crosses a row at a place that depends only on its two ends, upper first. Triangles that share the edge get
// the same bits, so no texel falls between them, at any size and with no clipping. A centre on an edge belongs to the
// triangle to its right or below it, which is the hardware's top-left rule.
#ifndef SCAN_GLSL
#define SCAN_GLSL

struct Scan {
    vec4 top;  // X, Y, depth, and which of the triangle's corners it is.
    vec4 middle;
    vec4 bottom;
    vec3 slopes;   // X per Y of the long, the upper and the lower edge.
    ivec4 texels;  // First X and Y, then one past the last, within the map.
};

vec4 rectAround(vec2 a, vec2 b, vec2 c) { return vec4(min(min(a, b), c), max(max(a, b), c)); }

// The texel centres in the triangle's box.
ivec4 texelsUnder(vec2 a, vec2 b, vec2 c, float resolution) {
    return ivec4(ceil(clamp(rectAround(a, b, c) - 0.5, 0.0, resolution)));
}

// The same bits in every shader.
float doubledArea(vec2 a, vec2 b, vec2 c) {
    precise float area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    return area;
}

void orderByRow(inout vec4 upper, inout vec4 lower) {
    vec4 first = upper;
    bool swap = upper.y > lower.y;
    upper = swap ? lower : upper;
    lower = swap ? first : lower;
}

vec3 heightsOfEdges(Scan scan) {
    return max(vec3(scan.bottom.y, scan.middle.y, scan.bottom.y) - vec3(scan.top.yy, scan.middle.y), 1e-20);
}

Scan scanOf(vec3 a, vec3 b, vec3 c, ivec4 texels) {
    Scan scan = Scan(vec4(a, 0.0), vec4(b, 1.0), vec4(c, 2.0), vec3(0.0), texels);
    orderByRow(scan.top, scan.middle);
    orderByRow(scan.middle, scan.bottom);
    orderByRow(scan.top, scan.middle);
    precise vec3 slopes =
        (vec3(scan.bottom.x, scan.middle.x, scan.bottom.x) - vec3(scan.top.xx, scan.middle.x)) / heightsOfEdges(scan);
    scan.slopes = slopes;
    return scan;
}

// Where the long edge and a short one cross a level line.
vec2 crossingsAt(Scan scan, float y) {
    bool upper = y < scan.middle.y;
    vec2 shortTop = upper ? scan.top.xy : scan.middle.xy;
    precise vec2 crossings =
        fma(y - vec2(scan.top.y, shortTop.y), vec2(scan.slopes.x, upper ? scan.slopes.y : scan.slopes.z),
            vec2(scan.top.x, shortTop.x));
    return crossings;
}

// The first texel on a line of centres that the triangle covers, and one past the last, within `columns`.
ivec2 spanAt(Scan scan, float y, vec2 columns) {
    // Division rounds, so a centre that is exactly on the edge is nudged to its side.
    vec2 ends = crossingsAt(scan, y) - (0.5 + 1.0 / 8192.0);
    return ivec2(ceil(clamp(vec2(min(ends.x, ends.y), max(ends.x, ends.y)), columns.x, columns.y)));
}

ivec2 spanOf(Scan scan, int row) { return spanAt(scan, float(row) + 0.5, vec2(scan.texels.xz)); }

// The least and greatest X of the triangle between two level lines.
vec2 reachBetween(Scan scan, vec2 lines) {
    lines = clamp(lines, scan.top.y, scan.bottom.y);
    vec4 crossings = vec4(crossingsAt(scan, lines.x), crossingsAt(scan, lines.y));
    float bend = lines.x <= scan.middle.y && scan.middle.y <= lines.y ? scan.middle.x : crossings.x;
    return vec2(min(min(min(crossings.x, crossings.y), min(crossings.z, crossings.w)), bend),
                max(max(max(crossings.x, crossings.y), max(crossings.z, crossings.w)), bend));
}

// For any point, not only a texel's centre. The weights are of the top, middle and bottom corner. They come from the
// places along the edges, which stay exact on a sliver, whose plane does not.
bool covers(Scan scan, vec2 point, out vec3 weights) {
    vec2 crossings = crossingsAt(scan, point.y);
    vec3 along = (point.y - vec3(scan.top.yy, scan.middle.y)) * (1.0 / heightsOfEdges(scan));
    vec3 onShort = point.y < scan.middle.y ? vec3(1.0 - along.y, along.y, 0.0) : vec3(0.0, 1.0 - along.z, along.z);
    weights = mix(vec3(1.0 - along.x, 0.0, along.x), onShort, (point.x - crossings.x) / (crossings.y - crossings.x));
    return point.y >= scan.top.y && point.y < scan.bottom.y && (point.x >= crossings.x) != (point.x >= crossings.y);
}

// The plane's slope, taken along the long edge and across to the middle corner. A cross product would cancel on a long
// sliver. A triangle is tested against floors that it raised itself, so every shader must get the same bits.
vec2 depthPerTexelOf(Scan scan) {
    precise float perRow = (scan.bottom.z - scan.top.z) / heightsOfEdges(scan).x;
    precise vec2 across = scan.middle.xz - scan.top.xz - (scan.middle.y - scan.top.y) * vec2(scan.slopes.x, perRow);
    precise float perColumn = across.x != 0.0 ? across.y / across.x : 0.0;
    precise vec2 perTexel = vec2(perColumn, perRow - perColumn * scan.slopes.x);
    return perTexel;
}

// Weights of the second and third corner for each texel from the first corner.
mat2 weightsPerTexel(vec2 a, vec2 b, vec2 c) {
    return mat2(c.y - a.y, a.y - b.y, a.x - c.x, b.x - a.x) / doubledArea(a, b, c);
}

#endif
