// One round of splitting, by a group whose threads hold the points in their registers.
#ifndef PLAN_BINS_GLSL
#define PLAN_BINS_GLSL

#include "common/plan_splits.glsl"

const uint kPlanThreads = kMaxCells;

Point points[3];

shared uint bestSplits[kSlots];

// A row of bins for each slot, axis and quantity: the four keys of a rectangle, then weight. The first half of the rows
// becomes the sums below each bin, the second the sums from it up. Rows are padded to fall into different memory banks.
const uint kQuantities = 5u;
const uint kRows = kSlots * 3u * kQuantities;
shared uint bins[2u * kRows][kBins + 1u];

uint rowOf(uint slot, uint axis) { return (slot * 3u + axis) * kQuantities; }

uvec3 binPoint(Point point, uint slot) {
    uvec3 place = binsOf(point.keys, parts[point.box]);
    uvec4 keys = keysOfRect(rectOf(point));
    for (uint axis = 0u; axis < 3u; ++axis) {
        for (uint side = 0u; side < 4u; ++side) atomicMax(bins[rowOf(slot, axis) + side][place[axis]], keys[side]);
        atomicAdd(bins[rowOf(slot, axis) + 4u][place[axis]], unitsOf(point) + 1u);
    }
    return place;
}

void sumRow(uint row) {
    bool adds = row % kQuantities == 4u;
    uint values[kBins];
    [[unroll]] for (uint i = 0u; i < kBins; ++i) values[i] = bins[row][i];
    uvec2 sums = uvec2(0u);
    [[unroll]] for (uint i = 0u; i < kBins; ++i) {
        bins[row][i] = sums.x;
        uvec2 next = uvec2(values[i], values[kBins - 1u - i]);
        sums = mix(max(sums, next), sums + next, bvec2(adds));
        bins[kRows + row][kBins - 1u - i] = sums.y;
    }
}

vec4 rectInRows(uint row, uint bin) {
    return rectOfKeys(uvec4(bins[row][bin], bins[row + 1u][bin], bins[row + 2u][bin], bins[row + 3u][bin]));
}

uint scoreSplit(uint slot, uint budget, uint split, out vec4 lower, out vec4 upper) {
    uint row = rowOf(slot, split / kBins);
    uint bin = split % kBins;
    lower = rectInRows(row, bin);
    upper = rectInRows(kRows + row, bin);
    return scoreOfSplit(split, budget, lower, upper, uvec2(bins[row + 4u][bin], bins[kRows + row + 4u][bin]));
}

void splitParts(uvec2 names) {
    uint thread = gl_LocalInvocationIndex;
    for (uint bin = thread; bin < kRows * kBins; bin += kPlanThreads) bins[bin / kBins][bin % kBins] = 0u;
    if (thread < kSlots) bestSplits[thread] = 0xFFFFFFFFu;
    barrier();

    uvec3 places[3];
    uint slots[3];
    [[unroll]] for (uint i = 0u; i < kPointsPerThread; ++i) {
        slots[i] = points[i].weight < 0.0     ? kSlots
                   : points[i].box == names.x ? 0u
                   : points[i].box == names.y ? 1u
                                              : kSlots;
        if (slots[i] < kSlots) places[i] = binPoint(points[i], slots[i]);
    }
    barrier();
    if (thread < kRows) sumRow(thread);
    barrier();

    uint slot = thread / kSplitsPerPart;
    uint name = slot == 0u ? names.x : slot == 1u ? names.y : kSunfitMaxCascades;
    uint score = 0u;
    vec4 lower;
    vec4 upper;
    if (name < kSunfitMaxCascades) {
        score = scoreSplit(slot, parts[name].budget, thread % kSplitsPerPart, lower, upper);
        atomicMin(bestSplits[slot], score);
    }
    barrier();

    if (name < kSunfitMaxCascades && score == bestSplits[slot]) applySplit(name, score, lower, upper);
    [[unroll]] for (uint i = 0u; i < kPointsPerThread; ++i) {
        if (slots[i] < kSlots) points[i].box += stepOfSplit(bestSplits[slots[i] % kSlots], places[i]);
    }
    barrier();
}

#endif
