#version 450
// For PCSS: each tile's highest blocker, from its own floor.
#extension GL_GOOGLE_include_directive : require

#include "common/blockers.glsl"

layout(binding = 2, std430) readonly buffer TileStateBlock { TileStates states; };
#include "common/penumbra_tiles.glsl"

float ceilingOf(uint cascade, uint level, uvec2 cell) { return states.ceilings[sunfitTileIndex(cascade, level, cell)]; }

void main() {
    storeBlocker(neededFloor(gl_WorkGroupID.z, gl_GlobalInvocationID.xy, false), penumbraTiles(gl_WorkGroupID.z));
}
