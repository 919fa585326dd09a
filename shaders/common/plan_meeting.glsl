// How the groups of plan.comp, one for each candidate, agree on the frame's plan.
#ifndef PLAN_MEETING_GLSL
#define PLAN_MEETING_GLSL

#include "common/plan_choice.glsl"

shared bool isLast;
shared uint chosen;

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
    if (!isLast) return;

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
