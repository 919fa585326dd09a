// Writes the pyramid of floors, at binding 3, from groups of 8 x 8 tiles.
#ifndef FLOOR_PYRAMID_GLSL
#define FLOOR_PYRAMID_GLSL

#include "common/clears.glsl"
#include "common/keys.glsl"
#include "sunfit/tiles.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// Floors are not negative, so their bits order as they do.
layout(binding = 3, std430) buffer FloorBlock { uint floorBits[]; };

shared float groupFloors[8][8];

// All threads of the group call this together. Levels above the group's own must start out infinite.
void storeFloors(uint cascade, uvec2 tile, float floorDepth) {
    uvec2 local = gl_LocalInvocationID.xy;
    floorBits[sunfitTileIndex(cascade, 0u, tile)] = floatBitsToUint(floorDepth);
    groupFloors[local.y][local.x] = floorDepth;
    for (uint level = 1u; level <= kPatchLevel; ++level) {
        barrier();
        uint gap = 1u << (level - 1u);
        if (((local.x | local.y) & (2u * gap - 1u)) == 0u) {
            floorDepth = min(min(floorDepth, groupFloors[local.y][local.x + gap]),
                             min(groupFloors[local.y + gap][local.x], groupFloors[local.y + gap][local.x + gap]));
            groupFloors[local.y][local.x] = floorDepth;
            floorBits[sunfitTileIndex(cascade, level, tile >> level)] = floatBitsToUint(floorDepth);
        }
    }
    if (gl_LocalInvocationIndex != 0u || floorDepth == kHuge) return;
    for (uint level = kPatchLevel + 1u; level < kSunfitTileLevels; ++level) {
        atomicMin(floorBits[sunfitTileIndex(cascade, level, tile >> level)], floatBitsToUint(floorDepth));
    }
}

#endif
