#version 450
// Each cascade's span for the warp of variance maps.
#extension GL_GOOGLE_include_directive : require

#define FRAME_BINDING 0
#include "common/frame.glsl"
#include "common/moment_blur.glsl"

layout(local_size_x = 8) in;

layout(binding = 1, std430) readonly buffer TileStateBlock { TileStates states; };
layout(binding = 2, std430) buffer FitBlock { SunfitFit fit; };

void main() {
    uint cascade = gl_LocalInvocationIndex;
    fit.momentSpans[cascade] = momentSpanOf(fit.cascades[cascade], states.extents[frame.marks / kTileStates][cascade]);
}
