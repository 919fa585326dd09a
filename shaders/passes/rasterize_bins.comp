#version 450
// Clears the word map's stale tiles, and rasterises the wide opaque triangles. A group owns a bin of 64 x 64 texels and
// keeps its depths in registers, so it writes each once, however many triangles overlap. It then raises its tiles'
// floors to what they now hold, since nothing beneath can change the map there.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

#define SUNFIT_READ_FIT_FIRST
#include "common/bins.glsl"
#include "common/clears.glsl"
#include "common/strips.glsl"
#include "sunfit/rows.glsl"
#include "sunfit/tiles.glsl"

// A thread has every fourth texel of one row.
layout(local_size_x = 4, local_size_y = 64) in;
// Not for the exact filter, which sees between the texels' centres.
layout(constant_id = 0) const bool kRaiseFloors = true;

layout(binding = 1, std430) buffer FloorBlock { float floors[]; };
layout(binding = 2, std430) readonly buffer ListsBlock { Lists lists; };
layout(binding = 3, std430) readonly buffer TriangleBlock { LargeTriangle largeTriangles[]; };
layout(binding = 4, std430) readonly buffer WideBlock { uvec4 wideFours[]; };
layout(binding = 5, std140) uniform BatchBlock { Batch batch; };
layout(binding = 6, r32ui) uniform uimage2DArray wordMap;
layout(binding = 7, std430) readonly buffer ClearBlock { Clears clears; };

const int kBinTexels = 1 << kBinShift;
const int kOwnTexels = 16;
const uint kThreads = 256u;
const uint kRoundTriangles = 128u;

shared uint queue[kRoundTriangles];
shared uint queued;
shared Strip strips[kRoundTriangles];
shared uint stripCount;
// Nothing in the bin that is beneath this matters.
shared uint binFloorBits;
// The least depth after the last round, where triangles cover the bin only together; zero if it was not taken.
shared uint roundFloorBits;
// Of each 16 x 16 texels, or of each tile where those are larger.
shared uint lowestBits[4][4];
const uint kCellShift = 4u;
shared float tileFloors[8][8];

uint cascade = gl_WorkGroupID.z;
// The first texel, and one past the last.
ivec4 bin;
ivec2 firstOwn;
float depths[kOwnTexels];

// A bit for each of the thread's 32 entries from `first` that lies over the bin.
uint searchKeys(uint first, uint count) {
    uint binKey = keyOfTexels(bin.xy, bin.xy);
    uint hits = 0u;
    [[unroll]] for (uint step = 0u; step < 8u; ++step) {
        uint entry = first + 4u * (step * kThreads + gl_LocalInvocationIndex);
        if (entry >= count) break;
        uvec4 keys = wideFours[(cascade * batch.wideCapacity + entry) / 4u];
        uint four = 0u;
        [[unroll]] for (uint i = 0u; i < 4u; ++i) four |= uint(keyMeetsBin(keys[i], binKey)) << i;
        hits |= (four & ~(~0u << min(count - entry, 4u))) << 4u * step;
    }
    return hits;
}

// Returns the greatest depth that the entry's triangle can have in the bin; negative if it is not there.
float prepare(uint entry, out Strip strip) {
    uint place = (batch.cascadeCount + cascade) * batch.wideCapacity + entry;
    LargeTriangle triangle = largeTriangles[wideFours[place / 4u][place % 4u]];
    ivec4 texels = texelsUnder(triangle.a.xy, triangle.b.xy, triangle.c.xy, sunfit.lookup.resolution);
    texels = ivec4(max(texels.xy, bin.xy), min(texels.zw, bin.zw));
    Scan scan = scanOf(triangle.a, triangle.b, triangle.c, texels);
    strip = stripOf(scan);
    // The first, and how many.
    strip.rows = texels.y | texels.w - texels.y << 16;

    vec4 centers = vec4(texels) + vec4(0.5, 0.5, -0.5, -0.5);
    vec2 reach = reachBetween(scan, centers.yw);
    centers.xz = vec2(max(centers.x, reach.x - 0.5), min(centers.z, reach.y + 0.5));
    vec2 range = depthsOver(strip, centers.xy, centers.zw);
    if (texels == bin && spanOf(scan, bin.y) == bin.xz && spanOf(scan, bin.w - 1) == bin.xz && range.x > 0.0)
        atomicMax(binFloorBits, floatBitsToUint(range.x));
    return all(lessThanEqual(centers.xy, centers.zw)) ? range.y : -1.0;
}

void drawStrips() {
    vec2 center = vec2(firstOwn) + 0.5;
    for (uint number = 0u; number < stripCount; ++number) {
        int rows = strips[number].rows;
        if (uint(firstOwn.y - (rows & 0xFFFF)) >= uint(rows >> 16)) continue;
        Strip strip = strips[number];
        ivec2 own = spanAt(strip, center.y, vec2(bin.xz)) - firstOwn.x + 3 >> 2;
        uint covered = (1u << own.y) - (1u << own.x);
        if (covered == 0u) continue;
        float first = planeAt(strip, center);
        [[unroll]] for (int i = 0; i < kOwnTexels; ++i) {
            float depth = min(fma(float(4 * i), strip.plane.y, first), strip.highest);
            depths[i] = (covered >> i & 1u) != 0u ? max(depths[i], depth) : depths[i];
        }
    }
}

// Takes entries from `hits` until the queue is full, and draws them. Returns whether any thread has more.
bool drawRound(uint first, inout uint hits) {
    uint thread = gl_LocalInvocationIndex;
    while (hits != 0u) {
        uint slot = atomicAdd(queued, 1u);
        if (slot >= kRoundTriangles) break;
        // Threads start all along the list, so that the top of a stack that is listed from the bottom is soon found.
        uint later = hits & ~0u << thread % 8u * 4u;
        uint bit = uint(findLSB(later != 0u ? later : hits));
        hits ^= 1u << bit;
        queue[slot] = first + 4u * (bit / 4u * kThreads + thread) + bit % 4u;
    }
    barrier();
    uint wanted = queued;
    bool more = wanted > kRoundTriangles;
    if (thread == 0u) {
        stripCount = 0u;
        atomicMax(binFloorBits, roundFloorBits);
        roundFloorBits = floatBitsToUint(more ? kHuge : 0.0);
    }
    Strip strip;
    float highest = -1.0;
    if (thread < min(wanted, kRoundTriangles)) highest = prepare(queue[thread], strip);
    barrier();
    if (thread == 0u) queued = 0u;
    if (highest >= uintBitsToFloat(binFloorBits)) strips[atomicAdd(stripCount, 1u)] = strip;
    barrier();
    drawStrips();
    if (more) {
        float lowest = kHuge;
        [[unroll]] for (int i = 0; i < kOwnTexels; ++i) lowest = min(lowest, depths[i]);
        atomicMin(roundFloorBits, floatBitsToUint(lowest));
    }
    return more;
}

uvec2 tileAt(ivec2 texel) { return uvec2(texel >> sunfit.lookup.tileShift); }

bool hasBit(uint bits, int i) { return (bits >> i & 1u) != 0u; }

// On each level of the pyramid that lies within the bin.
void raiseFloors(uint wanted) {
    uint shift = sunfit.lookup.tileShift;
    uint cellShift = max(shift, kCellShift);
    [[unroll]] for (int first = 0; first < kOwnTexels; first += 4) {
        float lowest = kHuge;
        [[unroll]] for (int i = first; i < first + 4; ++i) lowest = min(lowest, hasBit(wanted, i) ? depths[i] : kHuge);
        atomicMin(lowestBits[gl_LocalInvocationID.y >> cellShift][4 * first >> cellShift], floatBitsToUint(lowest));
    }
    uvec2 own = uvec2(gl_LocalInvocationIndex % 8u, gl_LocalInvocationIndex / 8u);
    uvec2 tile = tileAt(bin.xy) + own;
    bool inBin = all(lessThan(own << shift, uvec2(kBinTexels)));
    barrier();
    if (inBin) {
        uvec2 cell = own << shift >> cellShift;
        tileFloors[own.y][own.x] =
            max(floors[sunfitTileIndex(cascade, 0u, tile)], uintBitsToFloat(lowestBits[cell.y][cell.x]));
    }
    barrier();
    for (uint level = 0u; inBin && level + shift <= kBinShift && ((own.x | own.y) & ((1u << level) - 1u)) == 0u;
         ++level) {
        float lowest = kHuge;
        for (uint i = 0u; i < 1u << 2u * level; ++i)
            lowest = min(lowest, tileFloors[own.y + (i >> level)][own.x + (i & ((1u << level) - 1u))]);
        floors[sunfitTileIndex(cascade, level, tile >> level)] = lowest;
    }
}

// A bit for each of the thread's texels whose tile has a floor.
uint wantedTexels() {
    uint wanted = 0u;
    [[unroll]] for (int x = 0; x < kBinTexels; x += 8) {
        if (floors[sunfitTileIndex(cascade, 0u, tileAt(ivec2(bin.x + x, firstOwn.y)))] < kHuge) wanted |= 3u << x / 4;
    }
    return wanted;
}

// The same, for tiles that are to be cleared. That is the first page's task.
uint clearedTexels() {
    uint bit = bitOfTile(cascade, tileAt(ivec2(bin.x, firstOwn.y)));
    uint tiles = batch.page == 0u ? clears.tileBits[bit / 32u] >> bit % 32u : 0u;
    uint cleared = 0u;
    [[unroll]] for (int x = 0; x < kBinTexels; x += 8) cleared |= (tiles >> (x >> sunfit.lookup.tileShift) & 1u) * 3u
                                                                  << x / 4;
    return cleared;
}

void drawList(uint count, float binFloor) {
    uint thread = gl_LocalInvocationIndex;
    if (thread == 0u) {
        queued = 0u;
        roundFloorBits = 0u;
        binFloorBits = floatBitsToUint(binFloor);
    }
    if (thread < 16u) lowestBits[thread / 4u][thread % 4u] = floatBitsToUint(kHuge);
    barrier();
    for (uint first = 0u; first < count; first += 32u * kThreads) {
        uint hits = searchKeys(first, count);
        while (drawRound(first, hits)) {
        }
    }
}

void main() {
    uint shift = sunfit.lookup.tileShift;
    bin.xy = ivec2(gl_WorkGroupID.xy) * kBinTexels;
    bin.zw = min(bin.xy + kBinTexels, int(sunfit.lookup.resolution));
    firstOwn = bin.xy + ivec2(gl_LocalInvocationID.xy);
    float binFloor = floors[sunfitTileIndex(cascade, keyShift() - shift, uvec2(bin.xy >> keyShift()))];
    uint count = binFloor < kHuge ? min(lists.wideFill[cascade], batch.wideCapacity) : 0u;
    uint onMap = firstOwn.y < bin.w ? (1u << (bin.z - firstOwn.x + 3 >> 2)) - 1u : 0u;
    uint cleared = clearedTexels() & onMap;
    if (count == 0u && cleared == 0u) return;
    uint wanted = count > 0u ? wantedTexels() & onMap : 0u;

    ivec3 start = ivec3(sunfitSquareOf(sunfit.lookup, cascade)) + ivec3(firstOwn, 0);
    [[unroll]] for (int i = 0; i < kOwnTexels; ++i) depths[i] = 0.0;
    uint kept = wanted & ~cleared;
    if (kept != 0u) {
        [[unroll]] for (int i = 0; i < kOwnTexels; ++i) {
            if (hasBit(kept, i)) depths[i] = uintBitsToFloat(imageLoad(wordMap, start + ivec3(4 * i, 0, 0)).x);
        }
    }
    if (count > 0u) drawList(count, binFloor);
    [[unroll]] for (int i = 0; i < kOwnTexels; ++i) {
        uint word = hasBit(wanted, i) ? floatBitsToUint(depths[i]) : 0u;
        if (hasBit(wanted | cleared, i)) imageStore(wordMap, start + ivec3(4 * i, 0, 0), uvec4(word));
    }
    if (kRaiseFloors && count > 0u && shift <= kBinShift) raiseFloors(wanted);
}
