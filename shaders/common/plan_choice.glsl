// Picks the frame's plan from the candidates. Any change of grid shows as a small jump of every edge, so the held boxes
// stay until a fresh plan is clearly better.
#ifndef PLAN_CHOICE_GLSL
#define PLAN_CHOICE_GLSL

#include "common/history.glsl"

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

uint choose(vec2 distances, bool surveyed) {
    uint fresh = 0u;
    float freshCost = kHuge;
    for (uint candidate = 0u; candidate < kFreshCandidates; ++candidate) {
        // The first angle is the points' own axis, which also suits the edges of a low sun's shadows best.
        float cost = state.candidates[candidate].cost * (candidate == 0u ? 1.0 : 1.05);
        if (cost < freshCost) fresh = candidate;
        freshCost = min(freshCost, cost);
    }
    // A box that stays can keep what was drawn into it.
    bool follow = state.candidates[kFollowCandidate].cost < 0.99 * state.candidates[kHoldCandidate].cost;
    uint held = follow ? kFollowCandidate : kHoldCandidate;
    uint choice =
        surveyed && (isCut(distances) || worthReplanning(state.candidates[held].cost, freshCost)) ? fresh : held;

    history.lastCost = state.candidates[choice].cost;
    history.framesSinceSurvey = surveyed ? 0u : history.framesSinceSurvey + 1u;
    if (surveyed) {
        history.surveyedCost = state.candidates[choice].cost;
        history.surveyedDistances = distances;
    }
    return choice;
}

// Every group calls this once its candidate is written, and the last to do so chooses: that saves a dispatch.
void choosePlanWhenAllAreIn(vec2 distances, bool surveyed, float top) {
    uint thread = gl_LocalInvocationIndex;
    uint box = thread % kSunfitMaxCascades;
    bool anyVisible = distances.x <= distances.y;
    memoryBarrierBuffer();
    barrier();
    if (thread == 0u) isLast = atomicAdd(state.extremes.candidatesIn, 1u) == kCandidates - 1u;
    barrier();
    if (!isLast) return;

    // All candidates are read at once, since each trip to memory is a tenth of this pass.
    memoryBarrierBuffer();
    uint candidate = thread / kSunfitMaxCascades % kCandidates;
    vec4 bounds = state.candidates[candidate].boxes[box].bounds;
    vec4 pivot = state.candidates[candidate].boxes[box].pivot;
    vec4 across = state.candidates[candidate].across;
    if (thread == 0u) {
        chosen = choose(distances, surveyed);
        state.extremes.candidatesIn = 0u;
    }
    barrier();
    if (thread / kSunfitMaxCascades != chosen) return;
    bool used = anyVisible && box < frame.cascadeCount;
    plan.boxes[box] = PlannedBox(used ? bounds : kEmptyRect, used ? pivot : vec4(0.0));
    if (box != 0u) return;
    plan.across = anyVisible ? across : frame.cameraAcross;
    plan.castersTop = top;
    plan.held = uint(anyVisible && candidate >= kFreshCandidates);
}

#endif
