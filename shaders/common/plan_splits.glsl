// Splits the points among the cascades, greedily, along light X, light Y or depth. A part is named by the first of the
// cascades that it may use; with n of them its cost is taken as weight * size / n^kGainExponent.
#ifndef PLAN_SPLITS_GLSL
#define PLAN_SPLITS_GLSL

#include "common/plan_points.glsl"

const uint kBins = 32u;
const uint kSplitsPerPart = 3u * kBins;
// Parts that are split at once.
const uint kSlots = 2u;
// Halving a box gives 1/2; perspective gives more, since weight gathers at the near end.
const float kGainExponent = 0.65;

struct Part {
    vec3 low;
    uint budget;
    vec3 high;
};

shared Part parts[kSunfitMaxCascades];
// Cost in the high bits, then axis, bin, and the first half's budget.
shared uint bestSplits[kSlots];

// A row of bins for each slot, axis and quantity: the four keys of a rectangle, then weight. The first half of the rows
// becomes the sums below each bin, the second the sums from it up. Rows are padded to fall into different memory banks.
const uint kQuantities = 5u;
const uint kRows = kSlots * 3u * kQuantities;
shared uint bins[2u * kRows][kBins + 1u];

uint rowOf(uint slot, uint axis) { return (slot * 3u + axis) * kQuantities; }

// The next parts to split; kSunfitMaxCascades for none.
uvec2 partsToSplit() {
    uvec2 names = uvec2(kSunfitMaxCascades);
    for (uint name = 0u; name < kCascades; ++name) names = parts[name].budget > 1u ? uvec2(name, names.x) : names;
    return names;
}

uvec3 binPoint(Point point, uint slot) {
    Part part = parts[point.box];
    uvec3 place =
        uvec3(clamp((point.keys - part.low) / max(part.high - part.low, 1e-20) * float(kBins), 0.0, float(kBins - 1u)));
    uvec4 keys = keysOfRect(rectOf(point));
    for (uint axis = 0u; axis < 3u; ++axis) {
        for (uint side = 0u; side < 4u; ++side) atomicMax(bins[rowOf(slot, axis) + side][place[axis]], keys[side]);
        atomicAdd(bins[rowOf(slot, axis) + 4u][place[axis]], uint(point.weight * kWeightUnits) + 1u);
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

// Scores putting the bins below `split` on one side; the result orders like bestSplits.
uint scoreSplit(uint slot, uint budget, uint split, out vec4 lower, out vec4 upper) {
    uint row = rowOf(slot, split / kBins);
    uint bin = split % kBins;
    lower = rectInRows(row, bin);
    upper = rectInRows(kRows + row, bin);
    vec2 costs = vec2(bins[row + 4u][bin], bins[kRows + row + 4u][bin]) * vec2(sizeOf(lower), sizeOf(upper));
    uint best = 0xFFFFFFFFu;
    for (uint share = 1u; share < budget; ++share) {
        float cost = dot(costs, pow(vec2(share, budget - share), vec2(-kGainExponent)));
        best = min(best, (floatBitsToUint(cost) & ~0x3FFu) | split << 3 | share);
    }
    return best;
}

void applySplit(uint name, uint split, uint share, vec4 lower, vec4 upper) {
    Part part = parts[name];
    vec2 depths = vec2(part.high.z, part.low.z);
    if (split / kBins == 2u) depths = vec2(mix(part.low.z, part.high.z, float(split % kBins) / float(kBins)));
    parts[name] = Part(vec3(lower.xy, part.low.z), share, vec3(lower.zw, depths.x));
    parts[name + share] = Part(vec3(upper.xy, depths.y), part.budget - share, vec3(upper.zw, part.high.z));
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

    if (name < kSunfitMaxCascades && score == bestSplits[slot])
        applySplit(name, thread % kSplitsPerPart, score & 7u, lower, upper);
    [[unroll]] for (uint i = 0u; i < kPointsPerThread; ++i) {
        uint best = bestSplits[slots[i] % kSlots];
        uint axis = best >> 8 & 3u;
        uint bin = axis == 0u ? places[i].x : axis == 1u ? places[i].y : places[i].z;
        if (slots[i] < kSlots && bin >= (best >> 3) % kBins) points[i].box += best & 7u;
    }
    barrier();
}

#endif
