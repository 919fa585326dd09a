#version 450
// Marks the tiles under each caster that has come, gone or changed, so that they are drawn again. One group takes one
// state of one instance in one cascade.
#extension GL_GOOGLE_include_directive : require

#define FRAME_BINDING 0
#define GRIDS_BINDING 1
#include "common/frame.glsl"
#include "common/placement.glsl"
#include "common/tile_states.glsl"

layout(local_size_x = 64) in;

layout(binding = 2, std430) readonly buffer ChangeBlock { Instance changes[]; };
layout(binding = 3, std430) buffer TileStateBlock { TileStates states; };

void main() {
    uint cascade = gl_WorkGroupID.z;
    if (linearGroup() >= changes.length() || cascade >= history.gridCount) return;
    Instance instance = changes[linearGroup()];
    if (instance.page == kAbsent || (instance.hiddenViews & frame.viewMask) != 0u) return;

    mat2x3 box = placeBox(placementOf(instance, cascade), instance.center, instance.halfSize);
    ivec4 tiles = sunfitTilesUnder(frame.lookup, box[0].xy, box[1].xy);
    uvec2 size = uvec2(tiles.zw - tiles.xy + 1);
    for (uint i = gl_LocalInvocationIndex; i < size.x * size.y; i += gl_WorkGroupSize.x) {
        states.touched[stateIndex(cascade, uvec2(tiles.xy) + uvec2(i % size.x, i / size.x))] = 1u;
    }
}
