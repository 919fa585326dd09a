// A candidate's boxes: who reads which, and what they cost.
#ifndef PLAN_BOXES_GLSL
#define PLAN_BOXES_GLSL

#include "common/plan_points.glsl"

layout(binding = 3, std430) coherent buffer StateBlock { FitState state; };

OF_GROUP PlannedBox boxes[kSunfitMaxCascades];

bool isDrawnUp(uint candidate, vec2 distances, bool surveyed) {
    return distances.x <= distances.y && (candidate < kFreshCandidates ? surveyed : !isCut(distances));
}

uint bestBoxFor(Point point, bool held) {
    uint best = 0u;
    float bestScore = kHuge;
    FOR_CASCADES(box) {
        float score = scoreOfBox(boxes[box], rectOf(point), held);
        if (score < bestScore) best = box;
        bestScore = min(bestScore, score);
    }
    return best;
}

// Before the points have moved or grown it.
PlannedBox heldBoxOf(uint candidate, uint box, Grid grid, mat3 toLight) {
    bool follows = candidate == kFollowCandidate && !isFrozen(box);
    vec4 bounds = kEmptyRect;
    if (box < history.gridCount)
        bounds = heldBox(grid, toLight) + (follows ? followingShift(grid, toLight).xyxy : vec4(0.0));
    return PlannedBox(bounds, vec4(heldPivot(grid), isFrozen(box) ? kImmovable : min(grid.pivot.w, 1.0)));
}

// Orders points by weight, and is never zero.
uint rankOf(Point point, uint number) { return (floatBitsToUint(point.weight) & ~0x7FFu) | (number + 1u); }
uint numberOfRank(uint rank) { return (rank & 0x7FFu) - 1u; }

float costOfBox(uint candidate, PlannedBox box, float weight) {
    // The points are at the regions' centres, so a fresh box ends up about a region larger each way.
    float rim =
        candidate >= kFreshCandidates ? 0.0 : float(kRegionPixels) * abs(pixelWidthAt(distanceOf(box.pivot.xyz)));
    vec2 size = max(box.bounds.zw - box.bounds.xy + rim, leastBoxMeters(box.pivot.xyz));
    return weight > 0.0 ? weight * (size.x + size.y) : 0.0;
}

// A held box is kept as it was before the points moved or grew it: only exact bounds may do that for good.
void storeBox(uint candidate, uint index, PlannedBox box, float weight, vec4 unsettled) {
    bool held = candidate >= kFreshCandidates;
    state.candidates[candidate].boxes[index] =
        PlannedBox(held ? unsettled : box.bounds, vec4(box.pivot.xyz, held && isFrozen(index) ? kImmovable : weight));
}

void storeCandidate(uint candidate, vec3 across, float cost) {
    state.candidates[candidate].across = vec4(across, 0.0);
    state.candidates[candidate].cost = cost;
    state.candidates[candidate].held = uint(candidate >= kFreshCandidates);
}

#endif
