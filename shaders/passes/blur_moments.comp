#version 450
// Variance maps: warps the casters' depths and blurs their moments, across and then down, within each cascade. The blur
// has one width in metres, so that neither the cascade nor the fit changes it.
#extension GL_GOOGLE_include_directive : require

layout(constant_id = 0) const uint kMaps = 3u;

#define SUNFIT_MAPS kMaps
#define FRAME_BINDING 4
#include "common/frame.glsl"
#include "common/moment_blur.glsl"
#include "common/tile_states.glsl"
#include "sunfit/lookup.glsl"
#include "sunfit/moments.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(binding = 5, std430) readonly buffer TileStateBlock { TileStates states; };
#ifdef MOMENT_FORMAT_16
layout(binding = 6, rgba16f) uniform writeonly image2DArray momentMap;
#else
layout(binding = 6, rgba32f) uniform writeonly image2DArray momentMap;
#endif

const int kSide = 16;
const int kApron = int(kWidestBlurTexels);
const int kPadded = kSide + 2 * kApron;
shared vec2 warped[kPadded][kPadded];
shared vec4 blurredAcross[kPadded][kSide];

// Whether any tile under the group has casters in it.
bool isDrawn(uint cascade, ivec2 corner) {
    uint keys = 0u;
    for (uint i = 0u; i < 4u; ++i) {
        uvec2 tile =
            min((uvec2(corner) + 8u * uvec2(i % 2u, i / 2u)) >> frame.lookup.tileShift, kSunfitTilesAcross - 1u);
        keys = max(keys, states.drawn[stateIndex(cascade, tile)]);
    }
    return valueOf(keys) > -kHuge;
}

void warpDepths(uint cascade, ivec2 corner, ivec2 apron) {
    SunfitReceiver map = sunfitReceiverIn(cascade);
    // Two by two, from an even texel, so that no gather straddles the cascade's border.
    ivec2 evenApron = (apron + 1) & ~1;
    ivec2 quads = kSide / 2 + evenApron;
    for (int i = int(gl_LocalInvocationIndex); i < quads.x * quads.y; i += 128) {
        ivec2 first = 2 * ivec2(i % quads.x, i / quads.x) - evenApron;
        vec2 middle = clamp(vec2(corner + first + 1), 1.0, frame.lookup.resolution - 1.0);
        vec4 depths = sunfitGather(sunfitDepthMap, sunfitWordMap, sunfitSampler, map, middle).wzxy;
        // The last column of an odd resolution has moved the gather back by one.
        if (middle.x == float(corner.x + first.x)) depths = depths.yyww;
        if (middle.y == float(corner.y + first.y)) depths = depths.zwzw;
        for (int j = 0; j < 4; ++j) {
            warped[kApron + first.y + j / 2][kApron + first.x + j % 2] =
                sunfitWarp(frame.lookup, sunfit.momentSpans[cascade].xy, depths[j]);
        }
    }
}

void main() {
    uint cascade = gl_WorkGroupID.z;
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * kSide;
    ivec2 local = ivec2(gl_LocalInvocationID.xy);
    Tent tent = tentOf(frame.blurMeters / sunfit.cascades[cascade].metersPerTexel);
    ivec2 apron = tent.apron;

    bool drawn = cascade < sunfit.cascadeCount && isDrawn(cascade, corner);
    if (drawn) warpDepths(cascade, corner, apron);
    barrier();
    for (int y = kApron - apron.y + local.y; drawn && y < kApron + kSide + apron.y; y += 8) {
        vec4 sum = vec4(0.0);
        for (int x = -apron.x; x <= apron.x; ++x)
            sum += (tent.radius.x - abs(float(x))) * momentsOf(warped[y][kApron + local.x + x]);
        blurredAcross[y][local.x] = sum / tent.total.x;
    }
    barrier();

    vec2 nothing = sunfitWarp(frame.lookup, vec2(0.0, 1.0), 0.0);
    for (; local.y < kSide; local.y += 8) {
        vec4 sum = vec4(0.0);
        for (int y = -apron.y; drawn && y <= apron.y; ++y)
            sum += (tent.radius.y - abs(float(y))) * blurredAcross[kApron + local.y + y][local.x];
        if (all(lessThan(vec2(corner + local), vec2(frame.lookup.resolution)))) {
            imageStore(momentMap, ivec3(sunfitSquareOf(frame.lookup, cascade)) + ivec3(corner + local, 0),
                       drawn ? sum / tent.total.y : momentsOf(nothing));
        }
    }
}
