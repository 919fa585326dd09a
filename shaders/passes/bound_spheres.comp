#version 450
// The sphere fit's plan and bounds: slices the visible depth range, rebuilds each slice's eight corners and puts a
// sphere around them.
#extension GL_GOOGLE_include_directive : require

#define FRAME_BINDING 0
#define HISTORY_BINDING 1
#define CASTER_BOX_BINDING 4
#include "common/history.glsl"

layout(local_size_x = 1) in;

layout(binding = 2, std430) buffer StateBlock { FitState state; };
layout(binding = 3, std430) writeonly buffer PlanBlock { Plan plan; };

vec3 cornerAt(uint corner, float viewDistance) {
    // The analysis' blocks reach a little past the viewport.
    vec2 pixel = mix(vec2(-1.0), vec2(frame.camera.viewport.zw) + 1.0, bvec2(corner & 1u, corner & 2u));
    vec3 near = positionAt(pixel, 1.0);
    vec3 ray = frame.camera.perspective != 0u ? near : frame.lookup.viewDistance.xyz;
    return near + ray * (viewDistance - distanceOf(near)) / dot(frame.lookup.viewDistance.xyz, ray);
}

// Centre and radius. The centre is as far from the near corners as from the far ones, unless that is past the slice.
vec4 sphereAround(float nearDistance, float farDistance) {
    vec3 corners[8];
    for (uint i = 0u; i < 8u; ++i) corners[i] = cornerAt(i, i < 4u ? nearDistance : farDistance);
    vec3 nearCenter = 0.5 * (corners[0] + corners[3]);
    vec3 axis = 0.5 * (corners[4] + corners[7]) - nearCenter;
    vec2 radii = 0.5 * vec2(distance(corners[0], corners[3]), distance(corners[4], corners[7]));
    float share = 0.5 + 0.5 * (radii.y * radii.y - radii.x * radii.x) / max(dot(axis, axis), 1e-30);
    vec3 center = nearCenter + axis * clamp(share, 0.0, 1.0);
    float radius = 0.0;
    for (uint i = 0u; i < 8u; ++i) radius = max(radius, distance(center, corners[i]));
    return vec4(center, radius + 2.0 * distanceErrorAt(farDistance) + dot(frame.strayMeters, vec2(1.0, farDistance)));
}

float splitAt(vec2 distances, uint index) {
    float share = float(index) / float(frame.cascadeCount);
    return frame.camera.perspective != 0u ? distances.x * pow(distances.y / distances.x, share)
                                          : mix(distances.x, distances.y, share);
}

void main() {
    vec2 distances = visibleDistances(state.extremes.nearness);
    uint count = distances.x <= distances.y ? frame.cascadeCount : 0u;
    bool cut = count == 0u || isCut(distances);
    vec3 across = cut ? frame.cameraAcross.xyz : heldAcross();
    mat3 toLight = lightFromWorld(across);

    vec4 spheres[kSunfitMaxCascades];
    vec4 rects[kSunfitMaxCascades];
    uint depthBelow = 0u;
    float oversize = 0.0;
    for (uint i = 0u; i < count; ++i) {
        // Receivers that are too near to be in the range go into the last sphere, which grows least by it.
        bool takesNearest = i + 1u == count && frame.nearestFitted < 1.0;
        spheres[i] = sphereAround(takesNearest ? distanceAt(1.0) : splitAt(distances, i), splitAt(distances, i + 1u));
        vec3 lowest = spheres[i].xyz - frame.lookup.towardSun.xyz * spheres[i].w;
        spheres[i].w += min(frame.lookup.sunTangent * max(castersTop() - dot(frame.lookup.towardSun.xyz, lowest), 0.0),
                            dot(frame.lookup.widestPenumbra, vec2(1.0, abs(splitAt(distances, i + 1u)))));
        spheres[i].w = max(spheres[i].w, 0.5 * leastBoxMeters(spheres[i].xyz));
        vec3 center = toLight * spheres[i].xyz;
        rects[i] = vec4(center.xy - spheres[i].w, center.xy + spheres[i].w);
        state.extremes.bounds[i] = keysOfRect(rects[i]);
        depthBelow = max(depthBelow, keyOf(spheres[i].w - center.z));
        oversize = max(oversize, history.grids[i].fromAnchor.metersPerTexel.x * usableTexels() / (2.0 * spheres[i].w));
    }

    state.extremes.depthBelow = depthBelow;

    bool held = !cut && !worthReplanning(oversize, 1.0);
    for (uint i = 0u; i < kSunfitMaxCascades; ++i) {
        vec4 bounds = held && i < history.gridCount ? heldBox(history.grids[i], toLight)
                      : i < count                   ? rects[i]
                                                    : kEmptyRect;
        plan.boxes[i] =
            PlannedBox(bounds, i < count ? vec4(spheres[i].xyz, isFrozen(i) ? kImmovable : 0.0) : vec4(0.0));
    }
    plan.castersTop = castersTop();
    plan.across = vec4(across, 0.0);
    plan.held = uint(held);
}
