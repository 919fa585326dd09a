#version 450
// Gives each counted run its range of the list. One that finds no room draws the whole run of its kind.
#extension GL_GOOGLE_include_directive : require

#include "lights/runs.glsl"

layout(local_size_x = 64) in;

void main() {
    uint run = gl_GlobalInvocationID.x;
    uint wholeRuns = batch.lightCount * kRunsPerLight;
    if (run >= wholeRuns + 2u || runs[run].demand == 0u) return;
    uint demand = runs[run].demand;
    uint wholeFirst = batch.capacity + run % 2u * runs[wholeRuns].demand;
    uint first = run >= wholeRuns          ? wholeFirst
                 : demand > batch.capacity ? batch.capacity
                                           : atomicAdd(totals.listed, demand);
    if (run >= wholeRuns || first + demand <= batch.capacity) {
        runs[run].draw = DrawArguments(0u, 1u, first * kPartCorners, 0u);
        runs[run].next = first;
    } else {
        demand = runs[wholeRuns + run % 2u].demand;
        runs[run].draw = DrawArguments(demand * kPartCorners, 1u, wholeFirst * kPartCorners, 0u);
        runs[run].next = kAbsent;
        atomicOr(totals.anySpilled, 1u);
        atomicAdd(totals.runsSpilled, 1u);
    }
    if (run < wholeRuns) atomicAdd(totals.partsDrawn, demand);
}
