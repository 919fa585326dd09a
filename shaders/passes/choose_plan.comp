#version 450
// Picks the frame's plan from the candidates. Any change of grid shows as a small jump of every edge, so the held boxes
// stay until a fresh plan is clearly better.
#extension GL_GOOGLE_include_directive : require

#define FRAME_BINDING 0
#define HISTORY_BINDING 1
#include "common/history.glsl"

layout(local_size_x = 8) in;

layout(binding = 2, std430) readonly buffer StateBlock { FitState state; };
layout(binding = 3, std430) writeonly buffer PlanBlock { Plan plan; };

shared uint chosen;

uint choose(vec2 distances) {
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
    return isCut(distances) || worthReplanning(state.candidates[held].cost, freshCost) ? fresh : held;
}

void main() {
    uint box = gl_LocalInvocationIndex;
    vec2 distances = visibleDistances(state.extremes.nearness);
    bool anyVisible = distances.x <= distances.y;
    if (box == 0u) {
        chosen = choose(distances);
        plan.across = anyVisible ? state.candidates[chosen].across : frame.cameraAcross;
        plan.held = uint(anyVisible && chosen >= kFreshCandidates);
    }
    barrier();
    bool used = anyVisible && box < frame.cascadeCount;
    plan.boxes[box].bounds = used ? state.candidates[chosen].boxes[box].bounds : kEmptyRect;
    plan.boxes[box].pivot = used ? state.candidates[chosen].boxes[box].pivot : vec4(0.0);
}
