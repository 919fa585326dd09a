#version 450
// The world-space box around all instances, which says how far the maps' depth reaches toward the sun.
#extension GL_GOOGLE_include_directive : require

#include "common/box_keys.glsl"
#include "common/casters.glsl"

layout(local_size_x = 64) in;

layout(binding = 0, std430) readonly buffer InstanceBlock { Instance instances[]; };
layout(binding = 1, std430) buffer BoxBlock { uint boxKeys[6]; };

void main() {
    uint index = linearGroup() * kTaskSize + gl_LocalInvocationIndex;
    vec3 low = vec3(kHuge);
    vec3 high = vec3(-kHuge);
    if (index < instances.length() && instances[index].page != kAbsent) {
        Instance instance = instances[index];
        mat3x4 rows = mat3x4(instance.rows[0], instance.rows[1], instance.rows[2]);
        mat3x4 spans = mat3x4(abs(rows[0]), abs(rows[1]), abs(rows[2]));
        vec3 center = vec4(instance.center, 1.0) * rows + instance.translationLow;
        vec3 reach = vec4(instance.halfSize, 0.0) * spans + 4e-7 * (vec4(abs(instance.center), 1.0) * spans);
        if (isFinite(abs(center) + reach)) {
            low = center - reach;
            high = center + reach;
        }
    }
    uint key = keyOfGroupBox(low, high);
    if (key != 0u) atomicMax(boxKeys[gl_LocalInvocationIndex], key);
}
