// Shares strips out among a group of 64 threads. Each band is split into lanes of a few texels, which the threads take
// in turn, so that all have about as much to do however the triangles differ. Declare kMostStrips and kMostLanes first.
#ifndef LANES_GLSL
#define LANES_GLSL

#include "common/canvas.glsl"

const uint kStripBits = 7u;
// Strip::rows holds the shift, the low bits of the row at which the strip ends, and what its lanes count from.
const int kShiftBits = 3;
const int kEndBits = 10;

// Lanes in the high bits, and strips in the low ones.
shared uint stripsAdded;
shared Strip strips[kMostStrips];
// For each 32 lanes: a bit for each that starts a strip, and the strip of the first.
shared uvec2 laneWords[kMostLanes / 32u];

// All threads empty the strips, some add one each, and all walk the lanes, with barriers between.
void emptyStrips() {
    for (uint i = gl_LocalInvocationIndex; i < kMostLanes / 32u; i += 64u) laneWords[i].x = 0u;
    if (gl_LocalInvocationIndex == 0u) stripsAdded = 0u;
}

// Each of the bands gets 2^laneShift lanes. Returns the strip's number.
uint addStrip(Strip strip, ivec2 bands, int endRow, int laneShift) {
    uint count = uint(bands.y - bands.x << laneShift);
    uint before = atomicAdd(stripsAdded, count << kStripBits | 1u);
    uint number = before & ((1u << kStripBits) - 1u);
    uint first = before >> kStripBits;
    atomicOr(laneWords[first / 32u].x, 1u << first % 32u);
    for (uint word = (first + 31u) / 32u; 32u * word < first + count; ++word) laneWords[word].y = number;

    int origin = (bands.x << laneShift) - int(first);
    int end = min(endRow, 2 * bands.y) & ((1 << kEndBits) - 1);
    strip.rows = (origin << kEndBits | end) << kShiftBits | laneShift;
    strips[number] = strip;
    return number;
}

uint laneCount() { return stripsAdded >> kStripBits; }

uint stripOfLane(uint index) {
    uvec2 word = laneWords[index / 32u];
    return word.y + uint(bitCount(word.x & ((2u << index % 32u) - 2u)));
}

Lane laneOf(Strip strip, uint index) {
    int shift = strip.rows & ((1 << kShiftBits) - 1);
    int lane = int(index) + (strip.rows >> kShiftBits + kEndBits);
    int row = 2 * (lane >> shift);
    bool alone = ((row + 1 ^ strip.rows >> kShiftBits) & ((1 << kEndBits) - 1)) == 0;
    return Lane(row, alone, lane & ((1 << shift) - 1), 1 << shift);
}

#endif
