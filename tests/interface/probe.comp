#version 450
// Asks the shader include about one point of the ground for each group; probe.comp.hlsl asks the same.
#extension GL_GOOGLE_include_directive : require

#define SUNFIT_FIRST_BINDING 1
#include "sunfit/cull.glsl"
#include "sunfit/lookup.glsl"

layout(local_size_x = 1) in;

// A position on the way in, and the answers on the way out.
layout(binding = 0, std430) buffer ProbeBlock { vec4 probes[]; };

void main() {
    vec3 position = probes[gl_WorkGroupID.x].xyz;
    float lit = sunfitVisibilityWithin(position, vec3(0.0, 0.0, 1.0), 0.01);
    probes[gl_WorkGroupID.x] =
        vec4(lit, sunfitCascadeAt(position), sunfitCascadesShadedBy(position, vec3(0.1)), position.z);
}
