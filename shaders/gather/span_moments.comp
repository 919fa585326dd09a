#version 450
// As ../passes/span_moments.comp, in one thread.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "common/moment_blur.glsl"

layout(binding = 0, std430) readonly buffer ExtentBlock { uvec4 extents[]; };
layout(binding = 1, std430) buffer FitBlock { SunfitFit fit; };

void main() {
    for (uint cascade = 0u; cascade < kSunfitMaxCascades; ++cascade)
        fit.momentSpans[cascade] = momentSpanOf(fit.cascades[cascade], extents[cascade]);
}
