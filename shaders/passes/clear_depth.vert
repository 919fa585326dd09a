#version 450
// A quad at depth zero over each listed tile, for frames in which the rest of the depth map is kept.
#extension GL_GOOGLE_include_directive : require

#include "common/draw_cascades.glsl"
// After the file that enables extensions.
#include "common/casters.glsl"
#include "common/clears.glsl"

layout(binding = 2, std430) readonly buffer ClearBlock { Clears clears; };

void main() {
    uint entry = clears.entries[gl_InstanceIndex];
    uvec2 corner = uvec2(0x32u, 0x2Cu) >> gl_VertexIndex & 1u;
    uvec2 texel = (firstTileOfClear(entry) + (corner << levelOfClear(entry))) << sunfit.lookup.tileShift;
    if (isDrawn(cascadeOfClear(entry))) {
        sunfitEmitTexel(cascadeOfClear(entry), vec3(texel, 0.0));
    } else {
        emitNothing();
    }
}
