// For PCSS: the highest caster within the sun's cone from each tile's lowest receiver. A search then need look no
// further than that caster's penumbra reaches, however high others are.
#ifndef BLOCKERS_GLSL
#define BLOCKERS_GLSL

#define FRAME_BINDING 1
#include "common/penumbra_reach.glsl"
#include "common/tile_states.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 3, r32f) uniform writeonly image2DArray blockerMap;

// The kernel's own: the highest caster in a tile, at level zero, or in a patch.
float ceilingOf(uint cascade, uint level, uvec2 cell);

// Single tiles are looked at this far out, and whole patches beyond.
const int kNearTiles = 3;

// The highest of the cells of one level, within `reach` tiles, whose casters are high enough to be `leastTiles` away or
// more.
float highestInCone(uint cascade, uint level, ivec2 reach, float floorDepth, float leastTiles) {
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
    SunfitCascade rows = sunfit.cascades[cascade];
    vec2 tilesPerDepth =
        frame.lookup.sunTangent / (rows.metersPerTexel * rows.depthPerMeter * float(1u << frame.lookup.tileShift));
    ivec2 first = max(tile - reach, 0) >> level;
    ivec2 last = min(tile + reach, ivec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy) - 1) >> level;
    float highest = 0.0;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            float ceiling = ceilingOf(cascade, level, uvec2(x, y));
            vec2 cone = (ceiling - floorDepth) * tilesPerDepth;
            vec2 gap = vec2(max(max((ivec2(x, y) << level) - tile - 1, tile - (ivec2(x + 1, y + 1) << level)), 0));
            if (all(greaterThanEqual(cone, gap)) && max(cone.x, cone.y) >= leastTiles) highest = max(highest, ceiling);
        }
    }
    return highest;
}

// For the thread's tile.
void storeBlocker(float floorDepth, ivec2 penumbraTiles) {
    uint cascade = gl_WorkGroupID.z;
    ivec2 reach = penumbraTiles + 1;
    float highest = 0.0;
    if (floorDepth < kHuge) {
        highest = max(highestInCone(cascade, 0u, min(reach, kNearTiles), floorDepth, 0.0),
                      highestInCone(cascade, kPatchLevel, reach, floorDepth, float(kNearTiles)));
    }
    imageStore(blockerMap, ivec3(gl_GlobalInvocationID), vec4(highest));
}

#endif
