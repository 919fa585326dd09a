#version 450
// As ../passes/bound_receivers.comp: the first layer gets the depth below, and each further one a box's rectangle.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "common/bounding.glsl"

const uint kLayers = kCascades + 1u;
vec4 maxima[kSunfitMaxCascades + 1u];

void measure(Piece piece) {
    vec4 rect;
    float depthBelow;
    uint best = boxOfPiece(piece, rect, depthBelow);
    maxima[0] = max(maxima[0], depthBelow);
    FOR_CASCADES(box) {
        maxima[box + 1u] = mix(maxima[box + 1u], max(maxima[box + 1u], vec4(-rect.xy, rect.zw)), bvec4(box == best));
    }
}

#include "gather/pieces.glsl"
