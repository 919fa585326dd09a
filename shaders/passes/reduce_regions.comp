#version 450
// One step of the reduction that needs no optional feature: 8 x 8 summaries become one, until one is left.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require

#include "common/keys.glsl"
#include "common/region.glsl"
#include "sunfit/layout.glsl"
// After the fit's layout, which it uses.
#include "common/view_layout.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, std140) uniform SizeBlock { uvec2 sourceSize; };
layout(binding = 1) uniform texture2D source;
layout(binding = 2, rgba32f) uniform writeonly image2D destination;
layout(binding = 3, std430) buffer StateBlock { FitState state; };

void main() {
    vec4 summary = summaryOfGroup(texelFetch(source, ivec2(min(gl_GlobalInvocationID.xy, sourceSize - 1u)), 0));
    if (gl_LocalInvocationIndex != 0u) return;
    imageStore(destination, ivec2(gl_WorkGroupID.xy), summary);
    if (gl_NumWorkGroups.xy == uvec2(1u)) RAISE_NEARNESS(state, summary);
}
