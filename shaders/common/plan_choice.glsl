// Picks the frame's plan from the candidates. Any change of grid shows as a small jump of every edge, so the held boxes
// stay until a fresh plan is clearly better.
#ifndef PLAN_CHOICE_GLSL
#define PLAN_CHOICE_GLSL

#include "common/plan_boxes.glsl"

layout(binding = 4, std430) writeonly buffer PlanBlock { Plan plan; };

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

// For one thread, once all candidates are in.
void takePlanAlone(vec2 distances, bool surveyed, float top) {
    bool anyVisible = distances.x <= distances.y;
    uint candidate = surveyed ? choose(distances) : history.betterHeld;
    for (uint box = 0u; box < kSunfitMaxCascades; ++box)
        takeBox(box, state.candidates[candidate].boxes[box], anyVisible);
    takeCandidate(candidate, anyVisible, surveyed, top);
}

#endif
