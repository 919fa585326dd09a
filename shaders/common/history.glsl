// The last frame's grids, at HISTORY_BINDING, as this frame's camera and sun see them.
#ifndef HISTORY_GLSL
#define HISTORY_GLSL

#include "common/anchor.glsl"
#include "common/boxes.glsl"

layout(binding = HISTORY_BINDING, std430) restrict buffer HistoryBlock { History history; };

// Nearest and farthest; the first is above the second when nothing is visible.
vec2 visibleDistances(uvec2 nearnessKeys) {
    if (nearnessKeys.y == 0u) return frame.coverDistances;
    // The two cross if all that is seen is too near to steer the fit.
    float least = -valueOf(nearnessKeys.x);
    return vec2(min(distanceAt(max(valueOf(nearnessKeys.y), least)), frame.coverDistances.x),
                max(distanceAt(least), frame.coverDistances.y));
}

#ifdef CASTER_BOX_BINDING
layout(binding = CASTER_BOX_BINDING, std430) readonly buffer CasterBoxBlock { uint casterBoxKeys[6]; };

// How far any caster reaches toward the sun, from the camera.
float castersTop() {
    vec3 towardSun = frame.lookup.towardSun.xyz;
    vec3 corner;
    for (uint axis = 0u; axis < 3u; ++axis)
        corner[axis] = mix(-valueOf(casterBoxKeys[axis]), valueOf(casterBoxKeys[axis + 3u]), towardSun[axis] > 0.0);
    float managedTop = dot(towardSun, corner - frame.eyeHigh.xyz - frame.eyeLow.xyz);
    return casterBoxKeys[0] != 0u ? max(frame.hostCastersTop, managedTop) : frame.hostCastersTop;
}
#endif

bool anyFrozen() { return frame.frozenCascades != 0u && history.gridCount > 0u; }
bool isFrozen(uint cascade) { return cascade < history.gridCount && (frame.frozenCascades >> cascade & 1u) != 0u; }

// After a step this long nobody could see an edge crawl, and a fresh fit costs nothing.
bool isCut(vec2 distances) {
    float viewMeters = pixelWidthAt(sqrt(abs(distances.x * distances.y))) * float(frame.camera.viewport.w);
    return !anyFrozen() &&
           (frame.forgetHistory != 0u || history.gridCount == 0u || length(frame.eyeMotion.xyz) > 0.15 * viewMeters);
}

// The grids' X axis turns only as far as the sun makes it, so it never flips, not even at the zenith.
vec3 heldAcross() {
    vec3 towardSun = frame.lookup.towardSun.xyz;
    vec3 across = history.across.xyz;
    if (frame.sunMoved == 0u) return across;
    across -= towardSun * dot(across, towardSun);
    return length(across) > 0.1 ? normalize(across) : frame.cameraAcross.xyz;
}

SunfitCascade cameraRelative(Grid grid) {
    vec3 eye = difference(frame.eyeHigh.xyz, frame.eyeLow.xyz, grid.anchorHigh.xyz, grid.anchorLow.xyz);
    vec3 eyePlace = sunfitProject(grid.fromAnchor, eye);
    SunfitCascade cascade = grid.fromAnchor;
    cascade.texelX.w = eyePlace.x;
    cascade.texelY.w = eyePlace.y;
    cascade.depth.w = eyePlace.z;
    return cascade;
}

vec3 heldPivot(Grid grid) { return grid.pivot.xyz - frame.eyeMotion.xyz; }

// Where the grid's first texel lies in the light's plane, if its pivot keeps its texel while the sun moves.
vec2 heldOrigin(Grid grid, mat3 toLight) {
    vec3 pivot = heldPivot(grid);
    return (toLight * pivot).xy - sunfitProject(cameraRelative(grid), pivot).xy * grid.fromAnchor.metersPerTexel;
}

vec4 heldBox(Grid grid, mat3 toLight) {
    vec2 low = heldOrigin(grid, toLight) + marginTexels() * grid.fromAnchor.metersPerTexel;
    return vec4(low, low + usableTexels() * grid.fromAnchor.metersPerTexel);
}

// How far the box moves if it is carried along with the camera.
vec2 followingShift(Grid grid, mat3 toLight) {
    mat3 turn = mat3(frame.turn[0].xyz, frame.turn[1].xyz, frame.turn[2].xyz);
    return grid.drift + (toLight * (turn * grid.pivot.xyz - heldPivot(grid))).xy;
}

// A box that stays can keep what was drawn into it.
uint betterHeldCandidate(float holdCost, float followCost) {
    return followCost < 0.99 * holdCost ? kFollowCandidate : kHoldCandidate;
}

// Growth is at once, shrinking late: a better plan must stay better for a while, unless it is far better.
bool worthReplanning(float heldCost, float freshCost) {
    uint staleFrames = heldCost > 1.3 * freshCost ? history.staleFrames + 1u : 0u;
    history.staleFrames = staleFrames;
    return !anyFrozen() && (staleFrames > 20u || heldCost > 2.0 * freshCost);
}

#endif
