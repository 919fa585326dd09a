// For PCSS: the highest caster in a tile.
#ifndef CEILINGS_GLSL
#define CEILINGS_GLSL

#include "sunfit/lookup.glsl"

// Zero unless it is `wanted`.
float ceilingOfTile(SunfitLookup lookup, uint cascade, uvec2 tile, bool wanted) {
    SunfitReceiver map = sunfitReceiverIn(cascade);
    uint quadsAcross = 1u << (lookup.tileShift - 1u);
    uint quads = wanted ? quadsAcross * quadsAcross : 0u;
    vec4 highest = vec4(0.0);
    for (uint quad = 0u; quad < quads; quad += 4u) {
        for (uint i = 0u; i < 4u; ++i) {
            uvec2 corner = (tile << lookup.tileShift) +
                           2u * uvec2((quad + i) & (quadsAcross - 1u), (quad + i) >> (lookup.tileShift - 1u)) + 1u;
            highest = max(highest, sunfitGather(sunfitDepthMap, sunfitWordMap, sunfitSampler, map,
                                                min(vec2(corner), lookup.resolution - 1.0)));
        }
    }
    return max(max(highest.x, highest.y), max(highest.z, highest.w));
}

#endif
