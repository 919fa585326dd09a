// Splits the points among the cascades, greedily, along light X, light Y or depth. A part is named by the first of the
// cascades that it may use; with n of them its cost is taken as weight * size / n^kGainExponent.
//
// A split is axis * kBins + the first bin above it. Its score has its cost in the high bits, then the split, and in the
// lowest three the lower half's budget.
#ifndef PLAN_SPLITS_GLSL
#define PLAN_SPLITS_GLSL

#include "common/plan_points.glsl"

// Halving a box gives 1/2; perspective gives more, since weight gathers at the near end.
const float kGainExponent = 0.65;

OF_GROUP Part parts[kSunfitMaxCascades];

Part partAround(vec4 rect, vec2 distances, uint budget) {
    return Part(vec3(rect.xy, sliceScaleOf(distances.x)), budget, vec3(rect.zw, sliceScaleOf(distances.y)), 0u);
}

PlannedBox boxOfPart(Part part) { return PlannedBox(vec4(part.low.xy, part.high.xy), vec4(0.0)); }

// The next parts to split; kSunfitMaxCascades for none.
uvec2 partsToSplit() {
    uvec2 names = uvec2(kSunfitMaxCascades);
    FOR_CASCADES(name) names = parts[name].budget > 1u ? uvec2(name, names.x) : names;
    return names;
}

uvec3 binsOf(vec3 keys, Part part) {
    return uvec3(clamp((keys - part.low) / max(part.high - part.low, 1e-20) * float(kBins), 0.0, float(kBins - 1u)));
}

bool isAbove(uint split, uvec3 bins) {
    return (split < kBins ? bins.x : split < 2u * kBins ? bins.y : bins.z) >= split % kBins;
}

// `weights` are those of the two halves.
uint scoreOfSplit(uint split, uint budget, vec4 lower, vec4 upper, uvec2 weights) {
    vec2 costs = vec2(weights) * vec2(sizeOf(lower), sizeOf(upper));
    uint best = 0xFFFFFFFFu;
    for (uint share = 1u; share < budget; ++share) {
        float cost = dot(costs, pow(vec2(share, budget - share), vec2(-kGainExponent)));
        best = min(best, (floatBitsToUint(cost) & ~0x3FFu) | split << 3 | share);
    }
    return best;
}

uint splitOfScore(uint score) { return score >> 3 & 127u; }

// From the name of the part that is split to that of the half which gets a point.
uint stepOfSplit(uint score, uvec3 bins) { return isAbove(splitOfScore(score), bins) ? score & 7u : 0u; }

void applySplit(uint name, uint score, vec4 lower, vec4 upper) {
    Part part = parts[name];
    uint split = splitOfScore(score);
    uint share = score & 7u;
    vec2 depths = vec2(part.high.z, part.low.z);
    if (split / kBins == 2u) depths = vec2(mix(part.low.z, part.high.z, float(split % kBins) / float(kBins)));
    parts[name] = Part(vec3(lower.xy, part.low.z), share, vec3(lower.zw, depths.x), score);
    parts[name + share] = Part(vec3(upper.xy, depths.y), part.budget - share, vec3(upper.zw, part.high.z), 0u);
}

#endif
