// The lists of wide triangles, one for each cascade, which rasterize_bins.comp searches. The buffer holds the keys of
// all lists, then the triangles' numbers in the same order, then the survivors that may have such triangles.
#ifndef BINS_GLSL
#define BINS_GLSL

#include "common/casters.glsl"
#include "common/scan.glsl"
#include "sunfit/bindings.glsl"

// In tiles, so that a higher resolution, which has more bins to search the lists, does not lengthen them too.
float leastWideArea() { return 3.0 * float(1u << 2u * max(sunfit.lookup.tileShift, 4u)); }

// For an opaque triangle and its extent. Two shaders must agree on it.
bool isWide(LargeTriangle triangle, ivec4 texels) {
    float boxArea = float((texels.z - texels.x) * (texels.w - texels.y));
    return min(0.5 * abs(doubledArea(triangle.a.xy, triangle.b.xy, triangle.c.xy)), boxArea) >= leastWideArea();
}

// A key counts in bins, or in tiles where they are larger, so that a coordinate has seven bits.
uint keyShift() { return max(kBinShift, sunfit.lookup.tileShift); }

// Four bytes, for four comparisons at once: the first cell, and 127 less the last.
uint keyOfTexels(ivec2 first, ivec2 last) {
    uvec4 bytes = uvec4(first >> keyShift(), 127 - (last >> keyShift()));
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

// Meets no bin.
const uint kEmptyKey = 0x7F7F7F7Fu;

bool keyMeetsBin(uint key, uint binKey) { return (((binKey | 0x80808080u) - key) & 0x80808080u) == 0x80808080u; }

#endif
