#version 450
// Puts matrices from a buffer of the host's into the frame's edits of instances.
#extension GL_GOOGLE_include_directive : require

#include "common/import.glsl"

layout(binding = 2, std430) readonly buffer TargetBlock { uint editOfElement[]; };
layout(binding = 3, std430) buffer EditBlock { InstanceEdit edits[]; };

void main() {
    uint element = elementIndex();
    if (element >= stream.count) return;
    uint edit = editOfElement[stream.destination + element];
    if (edit == kAbsent) return;
    for (uint row = 0u; row < 3u; ++row) {
        vec4 values;
        for (uint column = 0u; column < 4u; ++column)
            values[column] = uintBitsToFloat(readComponent(element, 4u * row + column));
        edits[edit].instance.rows[row] = vec4(values.xyz, stream.originHigh[row]);
        edits[edit].instance.translationLow[row] = stream.originLow[row] + values.w;
    }
    edits[edit].keepTransform = 0u;
}
