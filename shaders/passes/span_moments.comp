#version 450
// Variance maps have little precision to spare, so each cascade's warp spans only the depths of its own receivers.
#extension GL_GOOGLE_include_directive : require

#define FRAME_BINDING 0
#include "common/frame.glsl"

layout(local_size_x = 8) in;

layout(binding = 1, std430) readonly buffer TileStateBlock { TileStates states; };
layout(binding = 2, std430) buffer FitBlock { SunfitFit fit; };

void main() {
    uint cascade = gl_LocalInvocationIndex;
    uvec4 keys = states.extents[frame.marks / kTileStates][cascade];
    vec2 depths = keys.x != 0u ? vec2(-valueOf(keys.x), valueOf(keys.y)) : vec2(0.0, 1.0);
    // Casters above all receivers must still stand clear of them.
    float room =
        0.05 * (depths.y - depths.x) + 16.0 * fit.cascades[cascade].rampMeters * fit.cascades[cascade].depthPerMeter;
    depths += vec2(-0.1 * room, room);
    fit.momentSpans[cascade] = vec4(vec2(-2.0, depths.x + depths.y) / (depths.y - depths.x), 0.0, 0.0);
}
