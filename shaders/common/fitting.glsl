// Turns the plan and the exact bounds into the cascades' rows, and keeps them for the next frame. Every cascade is
// fitted before any is stored, and all are stored before the finish.
#ifndef FITTING_GLSL
#define FITTING_GLSL

#define FRAME_BINDING 0
#define HISTORY_BINDING 1
#include "common/history.glsl"
#include "common/portable.glsl"

layout(binding = 2, std430) buffer StateBlock { FitState state; };
layout(binding = 3, std430) readonly buffer PlanBlock { Plan plan; };
layout(binding = 4, std430) writeonly buffer FitBlock { SunfitFit fit; };

// A caster this many texel diagonals above its receiver shades fully. Less lets curved surfaces shade themselves; more
// loses the shadows of low ledges.
const float kRampDiagonals = 1.15;

OF_GROUP float sizes[kSunfitMaxCascades];

// From below the lowest receiver to above the highest caster, in metres toward the sun.
vec2 neededDepths() {
    float bottom = -valueOf(state.extremes.depthBelow);
    return vec2(bottom, max(plan.castersTop, bottom));
}

// A grid anchored at the camera, with its first texel at `origin`.
Grid gridAt(mat3 toLight, vec2 origin, vec2 metersPerTexel, vec2 depths) {
    mat3 axes = transpose(toLight);
    // Room at both ends lets the grid stay while receivers and casters move.
    float room = 0.125 * (depths.y - depths.x) + 64.0 * (metersPerTexel.x + metersPerTexel.y);
    float depthPerMeter = exp2(-ceil(log2(depths.y - depths.x + 2.0 * room)));
    Grid grid;
    grid.fromAnchor =
        SunfitCascade(vec4(axes[0], -origin.x) / metersPerTexel.x, vec4(axes[1], -origin.y) / metersPerTexel.y,
                      vec4(axes[2], room - depths.x) * depthPerMeter, metersPerTexel, depthPerMeter,
                      kRampDiagonals * length(metersPerTexel));
    grid.anchorHigh = frame.eyeHigh;
    grid.anchorLow = frame.eyeLow;
    grid.drift = vec2(0.0);
    grid.unused = vec2(0.0);
    return grid;
}

Grid freshGrid(mat3 toLight, PlannedBox planned, vec4 needed, vec2 depths) {
    vec2 metersPerTexel = steppedTexel(max(needed.zw - needed.xy, leastBoxMeters(planned.pivot.xyz)));
    return gridAt(toLight, 0.5 * (needed.xy + needed.zw - frame.lookup.resolution * metersPerTexel), metersPerTexel,
                  depths);
}

bool holdsDepths(Grid grid, vec2 depths) {
    SunfitCascade cascade = cameraRelative(grid);
    vec2 ends = depths * cascade.depthPerMeter + cascade.depth.w;
    // Depth is most precise near zero, so receivers should not end up far from it.
    float looseBottom = (0.5 * (depths.y - depths.x) + 1024.0 * cascade.rampMeters) * cascade.depthPerMeter;
    return ends.x > 0.0 && ends.y < 1.0 && ends.x < looseBottom;
}

Grid heldGrid(uint index, Grid old, mat3 toLight, PlannedBox planned, vec4 needed, vec2 depths, out bool changed) {
    vec2 oldTexel = old.fromAnchor.metersPerTexel;
    vec2 oldOrigin = heldOrigin(old, toLight);
    vec4 box = settled(planned.bounds, needed);
    vec2 metersPerTexel = (box.zw - box.xy) / usableTexels();
    bvec2 grew = greaterThan(metersPerTexel, 1.02 * oldTexel);
    metersPerTexel = mix(oldTexel, metersPerTexel, grew);

    // Whole-texel steps keep edges from crawling as the camera moves.
    vec2 wanted = box.xy - marginTexels() * metersPerTexel;
    vec2 steps = round((wanted - oldOrigin) / oldTexel);
    if (!isEmpty(needed)) {
        vec4 limits = (needed - oldOrigin.xyxy) / oldTexel.xyxy - marginTexels();
        steps = min(max(steps, ceil(limits.zw - usableTexels() - 0.25)), floor(limits.xy + 0.25));
    }
    vec2 origin = mix(oldOrigin + steps * oldTexel, wanted, grew);

    bool thawed = (frame.thawedCascades >> index & 1u) != 0u;
    changed = frame.sunMoved != 0u || thawed || any(grew) || steps != vec2(0.0) || !holdsDepths(old, depths);
    Grid grid = changed ? gridAt(toLight, origin, metersPerTexel, depths) : old;
    vec2 mostDrift = 0.1 * (box.zw - box.xy);
    grid.drift = clamp(oldOrigin + followingShift(old, toLight) - origin, -mostDrift, mostDrift);
    return grid;
}

// Nothing falls inside it, whether looked up or drawn.
const SunfitCascade kUnusedCascade =
    SunfitCascade(vec4(0.0, 0.0, 0.0, -1.0), vec4(0.0, 0.0, 0.0, -1.0), vec4(0.0), vec2(1.0), 1.0, 1.0);

// What the next frame's plan goes by.
void rememberPlan(vec2 distances) {
    bool held = plan.held != 0u;
    history.betterHeld =
        held ? betterHeldCandidate(state.candidates[kHoldCandidate].cost, state.candidates[kFollowCandidate].cost)
             : kHoldCandidate;
    history.lastCost = plan.cost;
    history.framesSinceSurvey = plan.surveyed != 0u ? 0u : history.framesSinceSurvey + 1u;
    if (!held) history.staleFrames = 0u;
    if (plan.surveyed == 0u) return;
    history.surveyedCost = plan.cost;
    history.surveyedDistances = distances;
}

struct Fitted {
    Grid grid;
    bool used;
    bool changed;
};

Fitted fitCascade(uint index, vec2 depths) {
    mat3 toLight = lightFromWorld(plan.across.xyz);
    PlannedBox planned = plan.boxes[index];
    vec4 needed = rectOfKeys(state.extremes.bounds[index]);
    bool held = plan.held != 0u;
    // With a cascade frozen the plan is held, unless nothing is visible; then all of them stay, to keep their places.
    bool stays = isFrozen(index) || (anyFrozen() && !held && index < history.gridCount);
    bool used = stays || !isEmpty(held ? planned.bounds : needed);

    Grid grid = history.grids[index];
    bool changed = !stays;
    if (stays) {
        grid.pivot.xyz = heldPivot(grid);
    } else {
        if (used)
            grid = held ? heldGrid(index, grid, toLight, planned, needed, depths, changed)
                        : freshGrid(toLight, planned, needed, depths);
        if (!used) grid.fromAnchor = kUnusedCascade;
        grid.pivot = planned.pivot;
    }
    sizes[index] = used ? grid.fromAnchor.metersPerTexel.x + grid.fromAnchor.metersPerTexel.y : kHuge;
    return Fitted(grid, used, changed);
}

// Finest first, unless it `keepsOrder`. Returns its bit of the changed cascades.
uint storeCascade(uint index, Fitted fitted, bool keepsOrder) {
    uint rank = 0u;
    for (uint other = 0u; other < kSunfitMaxCascades; ++other)
        rank += uint(sizes[other] < sizes[index] || (sizes[other] == sizes[index] && other < index));
    if (keepsOrder) rank = index;
    history.grids[rank] = fitted.grid;
    fit.cascades[rank] = fitted.used ? cameraRelative(fitted.grid) : kUnusedCascade;

    return uint(fitted.changed || rank != index) << rank;
}

void finishFit(vec2 distances, vec2 depths, uint changedCascades, bool keepsOrder) {
    uint count = 0u;
    for (uint index = 0u; index < kSunfitMaxCascades; ++index) count += uint(sizes[index] < kHuge);
    rememberPlan(distances);

    if (plan.held != 0u || !keepsOrder) history.across = plan.across;
    history.gridCount = count;
    fit.lookup = frame.lookup;
    fit.visibleDistances = distances.x <= distances.y ? distances : vec2(0.0);
    fit.castersTop = depths.y;
    fit.cascadeCount = count;
    fit.changedCascades = changedCascades;
}

#endif
