#version 450
// Asks for each light's visibility, one a row of groups, at each probe.
#extension GL_GOOGLE_include_directive : require

#define SUNFIT_LIGHTS_BINDING 2
#include "sunfit/lights.glsl"
// Only to show that the two fit in one shader.
#define SUNFIT_FIRST_BINDING 6
#include "sunfit/lookup.glsl"

layout(local_size_x = 64) in;

// A position, then a normal, which is zero in the air.
layout(binding = 0, std430) readonly buffer ProbeBlock { mat2x4 probes[]; };
layout(binding = 1, std430) writeonly buffer AnswerBlock { float answers[]; };

void main() {
    uint probe = gl_GlobalInvocationID.x;
    vec3 position = probes[probe][0].xyz;
    vec3 normal = probes[probe][1].xyz;
    answers[gl_WorkGroupID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + probe] =
        normal == vec3(0.0) ? sunfitLightVisibilityInAir(gl_WorkGroupID.y, position)
                            : sunfitLightVisibility(gl_WorkGroupID.y, position, normal);
}
