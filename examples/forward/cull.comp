#version 450
// Turns one object's draw into each cascade on or off.
#extension GL_GOOGLE_include_directive : require

#include "sunfit/cull.glsl"

#include "../common/draw.glsl"

layout(local_size_x = kSunfitMaxCascades) in;

// A VkDrawIndirectCommand for each object and cascade; Y is the instance count.
layout(binding = 5, std430) buffer DrawsBlock { uvec4 draws[]; };

void main() {
    uint shaded = sunfitCascadesShadedBy(corner + 0.5 * size, size * vec3(0.5, 0.5, 0.5 + windMeters));
    draws[objectIndex * kSunfitMaxCascades + gl_LocalInvocationIndex].y = (shaded >> gl_LocalInvocationIndex) & 1u;
}
