#version 450
// Half of ../passes/blur_moments.comp, for one cascade: from its depths across, or from those moments down.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#define FRAME_BINDING 1
#include "common/frame.glsl"
#include "common/moment_blur.glsl"
#include "sunfit/bindings.glsl"
#include "sunfit/moments.glsl"

layout(constant_id = 0) const uint kAxis = 0u;

layout(binding = 2, std140) uniform CascadeBlock { uint cascade; };
layout(binding = 3) uniform texture2DArray source;
layout(binding = 4, rgba32f) uniform writeonly image2DArray destination;

void main() {
    Tent tent = tentOf(frame.blurMeters / sunfit.cascades[cascade].metersPerTexel);
    vec2 span = sunfit.momentSpans[cascade].xy;
    ivec3 square = kAxis == 0u ? ivec3(sunfitSquareOf(frame.lookup, cascade)) : ivec3(0);
    vec4 sum = vec4(0.0);
    for (int i = -tent.apron[kAxis]; i <= tent.apron[kAxis]; ++i) {
        ivec2 texel = ivec2(gl_GlobalInvocationID.xy) + (kAxis == 0u ? ivec2(i, 0) : ivec2(0, i));
        vec4 value = texelFetch(source, square + ivec3(clamp(texel, 0, int(frame.lookup.resolution) - 1), 0), 0);
        if (kAxis == 0u) value = momentsOf(sunfitWarp(frame.lookup, span, value.x));
        sum += (tent.radius[kAxis] - abs(float(i))) * value;
    }
    imageStore(destination, ivec3(gl_GlobalInvocationID), sum / tent.total[kAxis]);
}
