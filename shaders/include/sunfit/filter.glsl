// Comparisons with a map, for any light: the maps come as parameters, and nothing here is bound.
#ifndef SUNFIT_FILTER_GLSL
#define SUNFIT_FILTER_GLSL

#include "layout.glsl"

// lavapipe runs every branch and skips only the rest of a loop, so there the filter must not be unrolled.
#ifndef SUNFIT_SKIP_BY_LOOPS
#define SUNFIT_SKIP_BY_LOOPS false
#endif

// The web has no word map, so there the depth map is passed in its place, and not read.
#ifdef SUNFIT_WEB
#define SunfitWords texture2DArray
#else
#define SunfitWords utexture2DArray
#endif

// A surface as one square of a map sees it.
struct SunfitReceiver {
    vec3 place;  // Texel X and Y within the square, and depth, which grows toward the light.
    vec2 slope;  // Depth per texel.
    vec2 slopeError;
    float inverseRamp;  // Of the depth above the receiver at which a caster shades fully.
    vec3 square;        // Its first texel in the image, and its layer.
    vec2 inverseImageSize;
    uint maps;  // Which of kSunfitDepthMap and kSunfitWordMap hold casters.
};

// The casters' depths in the four texels around a corner, in textureGather's order.
vec4 sunfitGather(texture2DArray depthMap, SunfitWords wordMap, sampler nearest, SunfitReceiver receiver, vec2 corner) {
    vec3 coordinates = vec3((receiver.square.xy + corner) * receiver.inverseImageSize, receiver.square.z);
#if defined(SUNFIT_WEBGL2)
    ivec3 first = ivec3(receiver.square + vec3(corner - 1.0, 0.0));
    return vec4(texelFetch(sampler2DArray(depthMap, nearest), first + ivec3(0, 1, 0), 0).x,
                texelFetch(sampler2DArray(depthMap, nearest), first + ivec3(1, 1, 0), 0).x,
                texelFetch(sampler2DArray(depthMap, nearest), first + ivec3(1, 0, 0), 0).x,
                texelFetch(sampler2DArray(depthMap, nearest), first, 0).x);
#elif defined(SUNFIT_WEB)
    return textureGather(sampler2DArray(depthMap, nearest), coordinates);
#else
    vec4 depths = vec4(0.0);
    if ((receiver.maps & kSunfitDepthMap) != 0u) depths = textureGather(sampler2DArray(depthMap, nearest), coordinates);
    if ((receiver.maps & kSunfitWordMap) != 0u) {
        depths = max(depths, uintBitsToFloat(textureGather(usampler2DArray(wordMap, nearest), coordinates)));
    }
    return depths;
#endif
}

// From the receiver to those four texels' centres, along one axis.
vec4 sunfitOffsetsX(SunfitReceiver receiver, vec2 corner) {
    return corner.x - receiver.place.x + vec4(-0.5, 0.5, 0.5, -0.5);
}
vec4 sunfitOffsetsY(SunfitReceiver receiver, vec2 corner) {
    return corner.y - receiver.place.y + vec4(0.5, 0.5, -0.5, -0.5);
}

// How fully each of them shades. It is compared with the receiver's own plane at its centre, so a plane needs no bias.
// Where the plane falls away it is taken as level, since the surface may end before the texel.
vec4 sunfitShade(SunfitReceiver receiver, vec2 corner, vec4 depths) {
    vec4 offsetX = sunfitOffsetsX(receiver, corner);
    vec4 offsetY = sunfitOffsetsY(receiver, corner);
    vec4 rise = offsetX * receiver.slope.x + offsetY * receiver.slope.y + abs(offsetX) * receiver.slopeError.x +
                abs(offsetY) * receiver.slopeError.y;
    return clamp((depths - receiver.place.z - max(rise, 0.0)) * receiver.inverseRamp, 0.0, 1.0);
}

// A tent over comparisons, 1, 2 or 3 texels in radius. It reads texels whose centres are within that radius.
float sunfitFilter(texture2DArray depthMap, SunfitWords wordMap, sampler nearest, SunfitReceiver receiver,
                   uint radiusTexels) {
    float radius = float(radiusTexels);
    vec2 firstCorner = floor(receiver.place.xy + 0.5) - (radius - 1.0);
    float shade = 0.0;
    uint quads = SUNFIT_SKIP_BY_LOOPS && receiver.inverseRamp <= 0.0 ? 0u : radiusTexels * radiusTexels;
    vec2 corner = firstCorner;
    for (uint quad = 0u; quad < quads; ++quad) {
        vec4 weights =
            (radius - abs(sunfitOffsetsX(receiver, corner))) * (radius - abs(sunfitOffsetsY(receiver, corner)));
        shade +=
            dot(weights, sunfitShade(receiver, corner, sunfitGather(depthMap, wordMap, nearest, receiver, corner)));
        corner = corner.x - firstCorner.x < 2.0 * radius - 3.0 ? corner + vec2(2.0, 0.0)
                                                               : vec2(firstCorner.x, corner.y + 2.0);
    }
    return 1.0 - shade / (radius * radius * radius * radius);
}

#endif
