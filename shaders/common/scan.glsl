// The compute rasteriser's geometry: a triangle as spans of texel centres, row by row.
//
// An edge crosses a row at a place that depends only on its two ends, upper first. Triangles that share the edge get
// the same bits, so no texel falls between them, at any size and with no clipping. A centre on an edge belongs to the
// triangle to its right or below it, which is the hardware's top-left rule.
#ifndef SCAN_GLSL
#define SCAN_GLSL

struct Scan {
    vec2 top;
    vec2 middle;
    vec2 bottom;
    vec3 slopes;   // X per Y of the long, the upper and the lower edge.
    ivec4 texels;  // First X and Y, then one past the last, within the map.
};

// The texel centres in the triangle's box.
ivec4 texelsUnder(vec2 a, vec2 b, vec2 c, float resolution) {
    return ivec4(clamp(ceil(vec4(min(min(a, b), c), max(max(a, b), c)) - 0.5), 0.0, resolution));
}

float doubledArea(vec2 a, vec2 b, vec2 c) { return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y); }

void orderByRow(inout vec2 upper, inout vec2 lower) {
    vec2 first = upper;
    bool swap = upper.y > lower.y;
    upper = swap ? lower : upper;
    lower = swap ? first : lower;
}

Scan scanOf(vec2 a, vec2 b, vec2 c, ivec4 texels) {
    orderByRow(a, b);
    orderByRow(b, c);
    orderByRow(a, b);
    precise vec3 slopes = vec3(c.x - a.x, b.x - a.x, c.x - b.x) / max(vec3(c.y - a.y, b.y - a.y, c.y - b.y), 1e-10);
    return Scan(a, b, c, slopes, texels);
}

// The first texel of the row that the triangle covers, and one past the last.
ivec2 spanOf(Scan scan, int row) {
    float y = float(row) + 0.5;
    bool upper = y < scan.middle.y;
    vec2 shortTop = upper ? scan.top : scan.middle;
    precise vec2 crossings =
        fma(y - vec2(scan.top.y, shortTop.y), vec2(scan.slopes.x, upper ? scan.slopes.y : scan.slopes.z),
            vec2(scan.top.x, shortTop.x));
    // Division rounds, so a centre that is exactly on the edge is nudged to its side.
    vec2 ends = clamp(ceil(crossings - (0.5 + 1.0 / 8192.0)), float(scan.texels.x), float(scan.texels.z));
    return ivec2(min(ends.x, ends.y), max(ends.x, ends.y));
}

// Weights of the second and third corner for each texel from the first corner.
mat2 weightsPerTexel(vec2 a, vec2 b, vec2 c) {
    return mat2(c.y - a.y, a.y - b.y, a.x - c.x, b.x - a.x) / doubledArea(a, b, c);
}

// A large triangle is shared out among threads, a few abreast on each band of rows. Jobs list those threads in eights.
const uint kJobThreads = 8u;
const uint kBandRows = 4u;
const uint kJobsPerGroup = 16u;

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

uint jobsFor(vec2 a, vec2 b, vec2 c, ivec4 texels) {
    uint bands = (uint(texels.w - texels.y) + kBandRows - 1u) / kBandRows;
    return (bands * threadsPerRow(a, b, c, texels) + kJobThreads - 1u) / kJobThreads;
}

#endif
