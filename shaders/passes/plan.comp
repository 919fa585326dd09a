#version 450
// Each group draws up one candidate plan and prices it: fresh splits, with the grid at one of several angles, or the
// last frame's boxes, left where they are or carried along with the camera.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 256) in;

#include "common/plan_bins.glsl"
#include "common/plan_meeting.glsl"
#include "common/uniformly.glsl"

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

// Two vec3 each, without their padding, so that the plan keeps within 16 KiB.
shared mat3x2 partialSums[kPlanThreads];

// Every thread gets the sums over the group.
mat2x3 sumOverGroup(mat2x3 own) {
    uint thread = gl_LocalInvocationIndex;
    mat3x2 sums = transpose(own);
    partialSums[thread] = sums;
    for (uint stride = kPlanThreads / 4u; stride > 0u; stride /= 4u) {
        barrier();
        if (thread < stride) {
            for (uint part = 1u; part < 4u; ++part) sums += partialSums[thread + part * stride];
            partialSums[thread] = sums;
        }
    }
    barrier();
    return transpose(partialSums[0]);
}

void planFresh(vec2 distances) {
    uint thread = gl_LocalInvocationIndex;
    vec4 all = kEmptyRect;
    for (uint i = 0u; i < kPointsPerThread; ++i) all = points[i].weight >= 0.0 ? unionOf(all, rectOf(points[i])) : all;
    if (!isEmpty(all)) need(0u, all);
    barrier();
    if (thread < kSunfitMaxCascades)
        parts[thread] = partAround(neededBy(thread), distances, thread == 0u ? kCascades : 0u);
    barrier();
    for (uvec2 names = partsToSplit(); kCascades > 1u && uniformly(names.x < kSunfitMaxCascades);
         names = partsToSplit())
        splitParts(names);
    if (thread < kCascades) boxes[thread] = boxOfPart(parts[thread]);
    barrier();
}

// Returns the thread's box as it was before the points moved or grew it.
vec4 planHeld(uint candidate, Grid grid, mat3 toLight) {
    uint thread = gl_LocalInvocationIndex;
    vec4 box = kEmptyRect;
    if (thread < kCascades) {
        boxes[thread] = heldBoxOf(candidate, thread, grid, toLight);
        box = boxes[thread].bounds;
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
        ranks[i] = rankOf(points[i], gl_LocalInvocationIndex * kPointsPerThread + i);
        if (points[i].weight < 0.0) continue;
        atomicAdd(boxWeights[points[i].box], unitsOf(points[i]));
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

    mat2x3 sums = sumOverGroup(sumsOf(points[0]) + sumsOf(points[1]));
    for (uint i = 0u; i < 2u; ++i) points[i].weight = shareOf(points[i].weight, sums[0].z);
    vec3 across = acrossOf(candidate, angleOfSpread(sums));
    mat3 toLight = lightFromWorld(across);
    if (kCovers) points[2] = pointOfCover(thread, toLight, sums[0].z > 0.0);
    for (uint i = 0u; i < kPointsPerThread; ++i) placeInPlane(points[i], toLight, top);

    vec4 unsettled;
    if (uniformly(held)) {
        unsettled = planHeld(candidate, grid, toLight);
    } else {
        planFresh(distances);
    }
    weighBoxes();

    if (thread < kCascades)
        storeBox(candidate, thread, boxes[thread], float(boxWeights[thread]) / kWeightUnits, unsettled);
    if (thread != 0u) return;
    float cost = 0.0;
    for (uint box = 0u; box < kCascades; ++box)
        cost += costOfBox(candidate, boxes[box], float(boxWeights[box]) / kWeightUnits);
    storeCandidate(candidate, across, cost);
}

void main() {
    // Everything is asked of memory first, so that the waits overlap.
    uvec2 nearnessKeys = state.extremes.nearness;
    Grid grid = history.grids[gl_LocalInvocationIndex % kSunfitMaxCascades];
    float top = castersTop();
    loadCell(gl_LocalInvocationIndex, points[0], points[1]);
    vec2 distances = visibleDistances(nearnessKeys);
    bool surveyed = surveyIsDue(distances);
    if (uniformly(isDrawnUp(gl_WorkGroupID.x, distances, surveyed))) drawUp(gl_WorkGroupID.x, distances, grid, top);
#ifndef SUNFIT_WEBGPU  // There choose_plan.comp follows.
    if (surveyed) {
        choosePlanWhenAllAreIn(distances, top);
    } else {
        takeHeldPlan(distances.x <= distances.y, top);
    }
#endif
}
