#version 450
// As ../passes/find_blockers.comp, with each cascade's lowest receiver as the floor of all of its tiles.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

#include "common/blockers.glsl"

layout(binding = 2, std430) readonly buffer ExtentBlock { uvec4 extents[]; };
layout(binding = 4) uniform texture2DArray ceilingImage;
layout(binding = 5) uniform texture2DArray patchImage;

float ceilingOf(uint cascade, uint level, uvec2 cell) {
    ivec3 texel = ivec3(cell, cascade);
    return level == 0u ? texelFetch(ceilingImage, texel, 0).x : texelFetch(patchImage, texel, 0).x;
}

void main() {
    uvec4 keys = extents[gl_WorkGroupID.z];
    storeBlocker(max(-valueOf(keys.x), 0.0), tilesOfPenumbra(gl_WorkGroupID.z, keys.z));
}
