// One cascade as the sun sees it: one of its stores in relief, or its receiver tiles.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../../../renderer/shaders/blocks.h"

layout(binding = 5) uniform Cell {
    uint cascade;
    uint stores;
    uint withTiles;
    uint sidePixels;
}
cell;

#define SUNFIT_MAPS (cell.stores & sunfit.lookup.maps)
#include "sunfit/cull.glsl"
#include "sunfit/lookup.glsl"

layout(location = 0) in vec2 share;
layout(location = 0) out vec4 color;

// Y points up, so that the map is not the mirror image of what the sun sees.
vec2 texelAt(vec2 place) { return vec2(place.x, 1.0 - place.y) * sunfit.lookup.resolution; }

// Depth alone has little contrast, since its range reaches far toward the sun; slopes bring the shapes out.
float reliefAt(vec2 texel) {
    const vec4 depths =
        sunfitGather(sunfitDepthMap, sunfitWordMap, sunfitSampler, sunfitReceiverIn(cell.cascade), floor(texel + 0.5));
    if (depths.w <= 0.0) return 0.0;
    const SunfitCascade cascade = sunfit.cascades[cell.cascade];
    const vec2 slope = (depths.zx - depths.w) / (cascade.metersPerTexel * cascade.depthPerMeter);
    return 0.2 + 0.4 * depths.w + 0.4 * inversesqrt(1.0 + dot(slope, slope));
}

vec3 withTiles(float relief, vec2 texel) {
    const uvec2 tile = uvec2(texel) >> sunfit.lookup.tileShift;
    if (sunfitFloors[sunfitTileIndex(cell.cascade, 0u, tile)] > 1.0) return vec3(0.08 + 0.2 * relief);
    const float tilePixels = float(cell.sidePixels << sunfit.lookup.tileShift) / sunfit.lookup.resolution;
    const float checker = tilePixels >= 3.0 && ((tile.x ^ tile.y) & 1u) != 0u ? 0.85 : 1.0;
    return sqrt(kCascadeTints[cell.cascade]) * (0.4 + 0.6 * relief) * checker;
}

void main() {
    color = vec4(0.08, 0.08, 0.08, 1);
    if (cell.cascade >= sunfit.cascadeCount) return;
    const vec2 texel = texelAt(share);
    const float relief = reliefAt(texel);
    color.rgb = cell.withTiles != 0u ? withTiles(relief, texel) : max(color.rgb, relief);
}
