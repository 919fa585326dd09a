#version 450
// One step of the ping-pong over the analysis' summaries. With FOLD, the last: it raises the depth range.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#define MERGE_ONLY
#include "common/keys.glsl"
#include "common/region.glsl"
#include "gather/square.glsl"
#include "sunfit/layout.glsl"
// After the fit's layout, which it uses.
#include "common/view_layout.glsl"

layout(binding = 1) uniform texture2D source;
#ifdef FOLD
layout(binding = 3, std430) buffer StateBlock { FitState state; };
#else
layout(binding = 2, rgba32f) uniform writeonly image2D destination;
#endif

void main() {
    vec4 summary = kEmptySummary;
    FOR_TEXELS(texel, gl_GlobalInvocationID.xy) summary = merged(summary, texelFetch(source, texel, 0));
#ifdef FOLD
    RAISE_NEARNESS(state, summary);
#else
    imageStore(destination, ivec2(gl_GlobalInvocationID.xy), summary);
#endif
}
