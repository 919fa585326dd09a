#version 450
// Each group draws up one candidate plan and prices it: fresh splits, with the grid at one of several angles, or the
// last frame's boxes, left where they are or carried along with the camera.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 256) in;
layout(constant_id = 0) const uint kCascades = 4u;
layout(constant_id = 1) const bool kCovers = false;
layout(constant_id = 2) const bool kPenumbras = false;

#define FRAME_BINDING 0
#define HISTORY_BINDING 1
#define CASTER_BOX_BINDING 5
#include "common/plan_choice.glsl"
#include "common/plan_splits.glsl"

layout(binding = 2) uniform texture2D regionImage;
layout(binding = 6, std430) readonly buffer CoverBlock { Cover covers[]; };

shared PlannedBox boxes[kSunfitMaxCascades];
shared uint neededKeys[kSunfitMaxCascades][4];
shared uint boxWeights[kSunfitMaxCascades];
shared uint heaviestPoints[kSunfitMaxCascades];

void need(uint box, vec4 rect) {
    uvec4 keys = keysOfRect(rect);
    for (uint side = 0u; side < 4u; ++side) {
        if (keys[side] > neededKeys[box][side]) atomicMax(neededKeys[box][side], keys[side]);
    }
}

vec4 neededBy(uint box) {
    return rectOfKeys(uvec4(neededKeys[box][0], neededKeys[box][1], neededKeys[box][2], neededKeys[box][3]));
}

uint bestBoxFor(Point point, bool held) {
    uint best = 0u;
    float bestScore = kHuge;
    for (uint box = 0u; box < kCascades; ++box) {
        float score = scoreOfBox(boxes[box], rectOf(point), held);
        if (score < bestScore) best = box;
        bestScore = min(bestScore, score);
    }
    return best;
}

void planFresh(vec2 distances) {
    uint thread = gl_LocalInvocationIndex;
    vec4 all = kEmptyRect;
    for (uint i = 0u; i < kPointsPerThread; ++i) all = points[i].weight >= 0.0 ? unionOf(all, rectOf(points[i])) : all;
    if (!isEmpty(all)) need(0u, all);
    barrier();
    if (thread < kSunfitMaxCascades) {
        all = neededBy(thread);
        parts[thread] = Part(vec3(all.xy, sliceScaleOf(distances.x)), thread == 0u ? kCascades : 0u,
                             vec3(all.zw, sliceScaleOf(distances.y)));
    }
    barrier();
    for (uvec2 names = partsToSplit(); uniformly(names.x < kSunfitMaxCascades); names = partsToSplit())
        splitParts(names);
    if (thread < kCascades) boxes[thread] = PlannedBox(vec4(parts[thread].low.xy, parts[thread].high.xy), vec4(0.0));
    barrier();
}

// Returns the thread's box as it was before the points moved or grew it: only exact bounds may do that for good.
vec4 planHeld(Grid grid, mat3 toLight, bool follow) {
    uint thread = gl_LocalInvocationIndex;
    vec4 box = kEmptyRect;
    if (thread < kCascades) {
        if (thread < history.gridCount)
            box =
                heldBox(grid, toLight) + (follow && !isFrozen(thread) ? followingShift(grid, toLight).xyxy : vec4(0.0));
        boxes[thread] = PlannedBox(box, vec4(heldPivot(grid), isFrozen(thread) ? kImmovable : min(grid.pivot.w, 1.0)));
    }
    barrier();
    for (uint i = 0u; i < kPointsPerThread; ++i) {
        if (points[i].weight >= 0.0) need(bestBoxFor(points[i], true), rectOf(points[i]));
    }
    barrier();
    if (thread < kCascades && !isEmpty(box)) boxes[thread].bounds = settled(box, neededBy(thread));
    barrier();
    return box;
}

// Gives each box the weight of the points that would read it, and the heaviest of them as its pivot.
void weighBoxes() {
    uint ranks[3];
    for (uint i = 0u; i < kPointsPerThread; ++i) {
        points[i].box = bestBoxFor(points[i], false);
        ranks[i] =
            (floatBitsToUint(points[i].weight) & ~0x7FFu) | (gl_LocalInvocationIndex * kPointsPerThread + i + 1u);
        if (points[i].weight < 0.0) continue;
        atomicAdd(boxWeights[points[i].box], uint(points[i].weight * kWeightUnits));
        if (ranks[i] > heaviestPoints[points[i].box]) atomicMax(heaviestPoints[points[i].box], ranks[i]);
    }
    barrier();
    for (uint i = 0u; i < kPointsPerThread; ++i) {
        if (ranks[i] == heaviestPoints[points[i].box]) boxes[points[i].box].pivot.xyz = points[i].position;
    }
    barrier();
}

void drawUp(uint candidate, vec2 distances, Grid grid, float top) {
    uint thread = gl_LocalInvocationIndex;
    bool held = candidate >= kFreshCandidates;

    if (thread < kSunfitMaxCascades) {
        for (uint side = 0u; side < 4u; ++side) neededKeys[thread][side] = 0u;
        boxWeights[thread] = 0u;
        heaviestPoints[thread] = 0u;
    }

    vec3 across = frame.cameraAcross.xyz;
    bool anyVisible;
    float angle = weighPoints(across, anyVisible) + float(candidate) * radians(90.0) / float(kFreshCandidates);
    across =
        held ? heldAcross() : normalize(across * cos(angle) + cross(frame.lookup.towardSun.xyz, across) * sin(angle));
    mat3 toLight = lightFromWorld(across);
    if (kCovers) {
        points[2] = pointOfCover(covers[min(thread, frame.coverCount - 1u)], toLight, anyVisible);
        if (thread >= frame.coverCount) points[2].weight = -1.0;
    }
    for (uint i = 0u; i < kPointsPerThread; ++i) {
        points[i].keys.xy = (toLight * points[i].position).xy;
        if (kPenumbras) points[i].halfSize += sunfitPenumbraMeters(frame.lookup, top, points[i].position);
    }

    vec4 unsettled;
    if (uniformly(held)) {
        unsettled = planHeld(grid, toLight, candidate == kFollowCandidate);
    } else {
        planFresh(distances);
    }
    weighBoxes();

    if (thread < kCascades) {
        state.candidates[candidate].boxes[thread] =
            PlannedBox(held ? unsettled : boxes[thread].bounds,
                       vec4(boxes[thread].pivot.xyz,
                            held && isFrozen(thread) ? kImmovable : float(boxWeights[thread]) / kWeightUnits));
    }
    if (thread != 0u) return;
    float cost = 0.0;
    for (uint box = 0u; box < kCascades; ++box) {
        // The points are at the regions' centres, so a fresh box ends up about a region larger each way.
        float rim = held ? 0.0 : 2.0 * float(kRegionPixels) * abs(pixelWidthAt(distanceOf(boxes[box].pivot.xyz)));
        vec4 bounds = boxes[box].bounds;
        vec2 size = max(bounds.zw - bounds.xy + 0.5 * rim, leastBoxMeters(boxes[box].pivot.xyz));
        if (boxWeights[box] > 0u) cost += float(boxWeights[box]) / kWeightUnits * (size.x + size.y);
    }
    state.candidates[candidate].across = vec4(across, 0.0);
    state.candidates[candidate].cost = cost;
    state.candidates[candidate].held = uint(held);
}

void main() {
    // Everything is asked of memory first, so that the waits overlap.
    uvec2 nearnessKeys = state.extremes.nearness;
    Grid grid = history.grids[gl_LocalInvocationIndex % kSunfitMaxCascades];
    float top = castersTop();
    loadPoints(regionImage);
    vec2 distances = visibleDistances(nearnessKeys);
    bool surveyed = surveyIsDue(distances);
    if (uniformly(distances.x <= distances.y && (gl_WorkGroupID.x < kFreshCandidates ? surveyed : !isCut(distances))))
        drawUp(gl_WorkGroupID.x, distances, grid, top);
    if (uniformly(surveyed)) {
        choosePlanWhenAllAreIn(distances, top);
    } else {
        takeHeldPlan(distances.x <= distances.y, top);
    }
}
