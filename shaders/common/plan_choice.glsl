// Picks the frame's plan from the candidates. Any change of grid shows as a small jump of every edge, so the held boxes
// stay until a fresh plan is clearly better.
#ifndef PLAN_CHOICE_GLSL
#define PLAN_CHOICE_GLSL

#include "common/history.glsl"
#include "common/uniformly.glsl"

layout(binding = 3, std430) coherent buffer StateBlock { FitState state; };
layout(binding = 4, std430) writeonly buffer PlanBlock { Plan plan; };

shared bool isLast;
shared uint chosen;

// Fresh plans take most of the planning's time and are seldom taken, so while little changes they are drawn up only in
// every fourth frame.
bool surveyIsDue(vec2 distances) {
    bvec2 moved = greaterThan(abs(distances - history.surveyedDistances), 0.1 * abs(history.surveyedDistances));
    return isCut(distances) || any(moved) || history.framesSinceSurvey >= 3u || history.staleFrames > 0u ||
           history.lastCost > 1.1 * history.surveyedCost;
}

uint choose(vec2 distances) {
    uint fresh = 0u;
    float freshCost = kHuge;
    for (uint candidate = 0u; candidate < kFreshCandidates; ++candidate) {
        // The first angle is the points' own axis, which also suits the edges of a low sun's shadows best.
        float cost = state.candidates[candidate].cost * (candidate == 0u ? 1.0 : 1.05);
        if (cost < freshCost) fresh = candidate;
        freshCost = min(freshCost, cost);
    }
    uint held = betterHeldCandidate(state.candidates[kHoldCandidate].cost, state.candidates[kFollowCandidate].cost);
    return isCut(distances) || worthReplanning(state.candidates[held].cost, freshCost) ? fresh : held;
}

void takeBox(uint box, PlannedBox planned, bool anyVisible) {
    bool used = anyVisible && box < frame.cascadeCount;
    plan.boxes[box] = PlannedBox(used ? planned.bounds : kEmptyRect, used ? planned.pivot : vec4(0.0));
}

void takeCandidate(uint candidate, bool anyVisible, bool surveyed, float top) {
    plan.across = anyVisible ? state.candidates[candidate].across : frame.cameraAcross;
    plan.cost = state.candidates[candidate].cost;
    plan.castersTop = top;
    plan.held = uint(anyVisible && candidate >= kFreshCandidates);
    plan.surveyed = uint(surveyed);
}

// Between surveys no group waits for another: the candidate that was better a frame ago is taken. Each thread reads
// only what it wrote itself.
void takeHeldPlan(bool anyVisible, float top) {
    uint box = gl_LocalInvocationIndex;
    uint candidate = gl_WorkGroupID.x;
    if (candidate != history.betterHeld || box >= kSunfitMaxCascades) return;
    takeBox(box,
            PlannedBox(state.candidates[candidate].boxes[box].bounds, state.candidates[candidate].boxes[box].pivot),
            anyVisible);
    if (box == 0u) takeCandidate(candidate, anyVisible, false, top);
}

// In a survey every group calls this once its candidate is written, and the last to do so chooses: that saves a
// dispatch.
void choosePlanWhenAllAreIn(vec2 distances, float top) {
    uint thread = gl_LocalInvocationIndex;
    uint box = thread % kSunfitMaxCascades;
    bool anyVisible = distances.x <= distances.y;
    memoryBarrierBuffer();
    barrier();
    if (thread == 0u) isLast = atomicAdd(state.extremes.candidatesIn, 1u) == kCandidates - 1u;
    barrier();
    if (uniformly(!isLast)) return;

    // All candidates are read at once, since each trip to memory is a tenth of this pass.
    memoryBarrierBuffer();
    uint candidate = thread / kSunfitMaxCascades % kCandidates;
    vec4 bounds = state.candidates[candidate].boxes[box].bounds;
    vec4 pivot = state.candidates[candidate].boxes[box].pivot;

    if (thread == 0u) {
        chosen = choose(distances);
        state.extremes.candidatesIn = 0u;
    }
    barrier();
    if (thread / kSunfitMaxCascades != chosen) return;
    takeBox(box, PlannedBox(bounds, pivot), anyVisible);
    if (box == 0u) takeCandidate(candidate, anyVisible, true, top);
}

#endif
