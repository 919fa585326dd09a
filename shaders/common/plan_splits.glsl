// Splits the points among the cascades, greedily, along light X, light Y or depth. A part is named by the first of the
// cascades that it may use; with n of them its cost is taken as weight * size / n^kGainExponent.
#ifndef PLAN_SPLITS_GLSL
#define PLAN_SPLITS_GLSL

#include "common/plan_points.glsl"

const uint kBins = 32u;
const uint kSplitsPerPart = 3u * kBins;
// A part with two cascades or more is split, so half its name is a slot of its own.
const uint kSlots = kSunfitMaxCascades / 2u;
// Halving a box gives 1/2; perspective gives more, since weight gathers at the near end.
const float kGainExponent = 0.65;

struct Part {
    vec3 low;
    uint budget;
    vec3 high;
    uint bestSplit;  // Cost in the high bits, then axis, bin, and the first half's budget.
};

shared Part parts[kSunfitMaxCascades];
shared uint binKeys[4][kSlots * kSplitsPerPart];
shared uint binWeights[kSlots * kSplitsPerPart];

uvec3 binsOf(Point point) {
    Part part = parts[point.box];
    vec3 shares = (point.keys - part.low) / max(part.high - part.low, 1e-20);
    return uvec3(clamp(shares * float(kBins), 0.0, float(kBins - 1u)));
}

void binPoint(Point point, uvec3 bins) {
    uvec4 keys = keysOfRect(point.keys.xyxy);
    for (uint axis = 0u; axis < 3u; ++axis) {
        uint bin = point.box / 2u * kSplitsPerPart + axis * kBins + bins[axis];
        for (uint side = 0u; side < 4u; ++side) atomicMax(binKeys[side][bin], keys[side]);
        atomicAdd(binWeights[bin], uint(point.weight * kWeightUnits) + 1u);
    }
}

// Scores putting the bins below `split` on one side; the result orders like Part::bestSplit.
uint scoreSplit(uint name, uint split, out vec4 lower, out vec4 upper) {
    uint firstBin = name / 2u * kSplitsPerPart + split / kBins * kBins;
    uvec4 lowerKeys = uvec4(0u);
    uvec4 upperKeys = uvec4(0u);
    uvec2 weights = uvec2(0u);
    for (uint i = 0u; i < kBins; ++i) {
        uint bin = firstBin + i;
        uvec4 keys = uvec4(binKeys[0][bin], binKeys[1][bin], binKeys[2][bin], binKeys[3][bin]);
        bool below = i < split % kBins;
        lowerKeys = below ? max(lowerKeys, keys) : lowerKeys;
        upperKeys = below ? upperKeys : max(upperKeys, keys);
        weights += binWeights[bin] * uvec2(below, !below);
    }
    lower = rectOfKeys(lowerKeys);
    upper = rectOfKeys(upperKeys);
    vec2 costs = vec2(weights) * vec2(sizeOf(lower), sizeOf(upper));
    uint budget = parts[name].budget;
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
    parts[name] = Part(vec3(lower.xy, part.low.z), share, vec3(lower.zw, depths.x), part.bestSplit);
    parts[name + share] = Part(vec3(upper.xy, depths.y), part.budget - share, vec3(upper.zw, part.high.z), 0u);
}

// The part that is split in `slot` in this round, or kSunfitMaxCascades.
uint partInSlot(uint slot) {
    return parts[2u * slot].budget > 1u        ? 2u * slot
           : parts[2u * slot + 1u].budget > 1u ? 2u * slot + 1u
                                               : kSunfitMaxCascades;
}

// Splits every part that has cascades to spare, each once.
void splitParts() {
    uint thread = gl_LocalInvocationIndex;
    for (uint bin = thread; bin < kSlots * kSplitsPerPart; bin += kPlanThreads) {
        for (uint side = 0u; side < 4u; ++side) binKeys[side][bin] = 0u;
        binWeights[bin] = 0u;
    }
    if (thread < kSunfitMaxCascades) parts[thread].bestSplit = 0xFFFFFFFFu;
    barrier();

    uvec3 bins[kPointsPerThread];
    bool binned[kPointsPerThread];
    for (uint i = 0u; i < kPointsPerThread; ++i) {
        bins[i] = binsOf(points[i]);
        binned[i] = points[i].weight >= 0.0 && parts[points[i].box].budget > 1u;
        if (binned[i]) binPoint(points[i], bins[i]);
    }
    uint split = thread % kSplitsPerPart;
    uint names[2];
    for (uint i = 0u; i < 2u; ++i) {
        names[i] = thread < 2u * kSplitsPerPart ? partInSlot(2u * i + thread / kSplitsPerPart) : kSunfitMaxCascades;
    }
    barrier();

    uint scores[2];
    vec4 lower[2];
    vec4 upper[2];
    for (uint i = 0u; i < 2u; ++i) {
        if (names[i] == kSunfitMaxCascades) continue;
        scores[i] = scoreSplit(names[i], split, lower[i], upper[i]);
        atomicMin(parts[names[i]].bestSplit, scores[i]);
    }
    barrier();

    bool wins[2];
    for (uint i = 0u; i < 2u; ++i) wins[i] = names[i] != kSunfitMaxCascades && parts[names[i]].bestSplit == scores[i];
    for (uint i = 0u; i < kPointsPerThread; ++i) {
        uint best = parts[points[i].box].bestSplit;
        uint axis = best >> 8 & 3u;
        uint bin = axis == 0u ? bins[i].x : axis == 1u ? bins[i].y : bins[i].z;
        if (binned[i] && bin >= (best >> 3) % kBins) points[i].box += best & 7u;
    }
    barrier();
    for (uint i = 0u; i < 2u; ++i) {
        if (wins[i]) applySplit(names[i], split, scores[i] & 7u, lower[i], upper[i]);
    }
    barrier();
}

bool anyPartToSplit() {
    uint most = 0u;
    for (uint name = 0u; name < kSunfitMaxCascades; ++name) most = max(most, parts[name].budget);
    return most > 1u;
}

#endif
