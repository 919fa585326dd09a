// Which of the plan's boxes gets a receiver.
#ifndef BOUNDING_GLSL
#define BOUNDING_GLSL

#define FRAME_BINDING 0
#include "common/boxes.glsl"
#include "common/pieces.glsl"
#include "common/portable.glsl"

layout(constant_id = 0) const uint kCascades = 4u;
layout(constant_id = 1) const bool kPenumbras = false;

layout(binding = 1, std140) uniform PlanBlock { Plan boundPlan; };
#if defined(SUNFIT_WEB) && !defined(SUNFIT_IN_RUNS)
#define plan boundPlan
#else
Plan plan = boundPlan;
#endif

// Also gives what the box must then hold, and how far the piece reaches away from the sun.
uint boxOfPiece(Piece piece, out vec4 rect, out float depthBelow) {
    mat2x3 around = boxAround(piece, transpose(lightFromWorld(plan.across.xyz)), vec3(0.0), vec3(1.0));
    float margin = kPenumbras ? penumbraOf(piece, plan.castersTop) : 0.0;
    rect = vec4(around[0].xy - margin, around[1].xy + margin);
    depthBelow = -around[0].z;

    uint best = 0u;
    float bestScore = kHuge;
    FOR_CASCADES(box) {
        float score = scoreOfBox(plan.boxes[box], rect, plan.held != 0u);
        if (score < bestScore) best = box;
        bestScore = min(bestScore, score);
    }
    return best;
}

#endif
