#version 450
// Each candidate's boxes: a fresh one's parts, or a held one's boxes, moved and grown to hold their points.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#pragma sunfit thread_bytes 32
#include "gather/planning.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint candidate = index / kSunfitMaxCascades;
    uint own = index % kSunfitMaxCascades;
    if (candidate < kFreshCandidates) {
        allBoxes[index] = boxOfPart(allParts[index]);
        return;
    }
    mat3 toLight = toLightOf(candidate);
    for (uint box = 0u; box < kCascades; ++box) boxes[box] = heldBoxOf(candidate, box, history.grids[box], toLight);

    vec4 needed = kEmptyRect;
    uint count = own < kCascades && isDrawnUp(candidate) ? kPoints : 0u;
    for (uint number = 0u; number < count; ++number) {
        Point point = placedPoint(candidate, number);
        if (point.weight >= 0.0 && bestBoxFor(point, true) == own) needed = unionOf(needed, rectOf(point));
    }
    PlannedBox box = boxes[min(own, kCascades - 1u)];
    if (!isEmpty(box.bounds)) box.bounds = settled(box.bounds, needed);
    allBoxes[index] = box;
}
