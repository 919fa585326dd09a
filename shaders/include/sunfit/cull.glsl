// Whether a caster can shade anything that is seen. Valid from the view's fit until its next.
#ifndef SUNFIT_CULL_GLSL
#define SUNFIT_CULL_GLSL

#include "bindings.glsl"
#include "rows.glsl"
#include "tiles.glsl"

// Each tile's floor: the depth of the lowest receiver that reads it; infinite where nothing has to be drawn.
layout(set = SUNFIT_SET, binding = SUNFIT_TILES_BINDING, std430) readonly buffer SunfitTilesBlock {
    float sunfitFloors[];
};

// Tests a rectangle of texel coordinates, on the finest level where it is at most 2^detail tiles across.
bool sunfitRisesAboveFloor(uint cascade, vec2 low, vec2 high, float topDepth, uint detail) {
    ivec4 tiles = sunfitTilesUnder(sunfit.lookup, low, high);
    int span = max(tiles.z - tiles.x, tiles.w - tiles.y);
    uint level = uint(max(findMSB(max(span, 1) - 1) + 1 - int(detail), 0));
    tiles >>= level;
    float lowest = 3.0e38;
    for (int y = tiles.y; y <= tiles.w; ++y) {
        for (int x = tiles.x; x <= tiles.z; ++x) {
            lowest = min(lowest, sunfitFloors[sunfitTileIndex(cascade, level, uvec2(x, y))]);
        }
    }
    return topDepth >= lowest;
}

// Bit N is set if the box, camera-relative and along the world's axes, has to be drawn into cascade N.
uint sunfitCascadesShadedBy(vec3 center, vec3 halfSize) {
    uint shaded = 0u;
    for (uint index = 0u; index < sunfit.cascadeCount; ++index) {
        SunfitCascade cascade = sunfit.cascades[index];
        vec3 middle = sunfitProject(cascade, center);
        vec3 reach = vec3(dot(abs(cascade.texelX.xyz), halfSize), dot(abs(cascade.texelY.xyz), halfSize),
                          dot(abs(cascade.depth.xyz), halfSize));
        if (sunfitRisesAboveFloor(index, middle.xy - reach.xy, middle.xy + reach.xy, middle.z + reach.z, 2u)) {
            shaded |= 1u << index;
        }
    }
    return shaded;
}

#endif
