#version 450
// Applies the frame's edits of one page's instances, and keeps each one's old and new state for the views' caches.
#extension GL_GOOGLE_include_directive : require

#define PAGE_BINDING 0
#include "common/page.glsl"

layout(local_size_x = 64) in;

layout(binding = 1, std140) uniform PageNumberBlock { uint page; };
layout(binding = 2, std430) readonly buffer EditBlock { InstanceEdit edits[]; };
layout(binding = 3, std430) buffer InstanceBlock { Instance instances[]; };
layout(binding = 4, std430) writeonly buffer ChangeBlock { Instance changes[]; };

void main() {
    uint index = linearGroup() * kTaskSize + gl_LocalInvocationIndex;
    if (index >= edits.length()) return;
    InstanceEdit edit = edits[index];
    Instance instance = edit.instance;
    // Removals belong to no page, and go with the first.
    if ((instance.page == kAbsent ? 0u : instance.page) != page) return;

    Instance old = instances[edit.slot];
    if (edit.keepTransform != 0u) {
        instance.rows = old.rows;
        instance.translationLow = old.translationLow;
    }
    if (instance.page != kAbsent) {
        uvec3 lowKeys = loadUvec3(instance.clusters - kBoxWords);
        uvec3 highKeys = loadUvec3(instance.clusters - kBoxWords + 3u);
        vec3 low = -vec3(valueOf(lowKeys.x), valueOf(lowKeys.y), valueOf(lowKeys.z));
        vec3 high = vec3(valueOf(highKeys.x), valueOf(highKeys.y), valueOf(highKeys.z));
        instance.center = 0.5 * low + 0.5 * high;
        instance.halfSize = 0.5 * high - 0.5 * low;
        vec3 sum = abs(instance.rows[0].xyz) + abs(instance.rows[1].xyz) + abs(instance.rows[2].xyz) +
                   abs(instance.translationLow);
        if (low.x > high.x || !isFinite(sum)) instance.page = kAbsent;
    }
    instances[edit.slot] = instance;
    if (2u * index + 1u < changes.length()) {
        changes[2u * index] = old;
        changes[2u * index + 1u] = instance;
    }
}
