// A spot or point light's visibility, from any shader stage. It can share a shader with the sun's lookups.
//
// Define SUNFIT_SET and SUNFIT_LIGHTS_BINDING, or any single binding, before including. The order is that of
// sunfit_vk_lights_resources.
#ifndef SUNFIT_LIGHTS_GLSL
#define SUNFIT_LIGHTS_GLSL

#include "filter.glsl"
#include "light_faces.glsl"
#include "rows.glsl"

#ifndef SUNFIT_SET
#define SUNFIT_SET 0
#endif
#ifndef SUNFIT_LIGHTS_BINDING
#define SUNFIT_LIGHTS_BINDING 6
#endif
#ifndef SUNFIT_LIGHT_ATLAS_BINDING
#define SUNFIT_LIGHT_ATLAS_BINDING (SUNFIT_LIGHTS_BINDING + 1)
#endif
#ifndef SUNFIT_LIGHT_WORDS_BINDING
#define SUNFIT_LIGHT_WORDS_BINDING (SUNFIT_LIGHTS_BINDING + 2)
#endif
#ifndef SUNFIT_LIGHT_SAMPLER_BINDING
#define SUNFIT_LIGHT_SAMPLER_BINDING (SUNFIT_LIGHTS_BINDING + 3)
#endif

layout(set = SUNFIT_SET, binding = SUNFIT_LIGHTS_BINDING, std430) readonly buffer SunfitLightsBlock {
    SunfitLookup sunfitLightLookup;
    SunfitLight sunfitLights[];
};
layout(set = SUNFIT_SET, binding = SUNFIT_LIGHT_ATLAS_BINDING) uniform texture2DArray sunfitLightAtlas;
#ifdef SUNFIT_WEB
#define sunfitLightWords sunfitLightAtlas
#else
layout(set = SUNFIT_SET, binding = SUNFIT_LIGHT_WORDS_BINDING) uniform utexture2DArray sunfitLightWords;
#endif
layout(set = SUNFIT_SET, binding = SUNFIT_LIGHT_SAMPLER_BINDING) uniform sampler sunfitLightSampler;

// A plane through `place`, as the face's tile holds it. Both vectors are in the face's space.
SunfitReceiver sunfitReceiverInTile(SunfitLightLens lens, uint tile, vec3 place, vec3 normal) {
    float tangentPerTexel = 2.0 * lens.edgeTangent / lens.tileTexels;
    float depth = lens.clearance / place.z;
    // The depth between two surfaces that are one texel's width apart.
    float texelDepth = depth * tangentPerTexel;
    float meters = length(place);
    float cosine = max(-dot(normal, place) / meters, 0.02);
    float normalError = sunfitLightLookup.normalError;

    SunfitReceiver receiver;
    receiver.slope = normal.xy * (-texelDepth * place.z / (cosine * meters));
    receiver.slopeError = vec2(texelDepth * normalError / (cosine * max(cosine - normalError, 0.02)));
    // The caster's vertices were snapped, and its depth was interpolated from values as large as one.
    float bias = (abs(receiver.slope.x) + abs(receiver.slope.y)) * (sunfitLightLookup.snapError + 0.01) +
                 depth * (1.0 / 262144.0) + 1.0 / 8388608.0 + sunfitLightLookup.depthStep;
    receiver.place = vec3(place.xy / (place.z * tangentPerTexel) + 0.5 * lens.tileTexels, depth + bias);
    receiver.inverseRamp = 2.0 / texelDepth;
    receiver.square = vec3(tile & 0xFFFFu, tile >> 16, 0.0);
    receiver.inverseImageSize = sunfitLightLookup.inverseImageSize;
    receiver.maps = kSunfitDepthMap;
    return receiver;
}

// For a position that is already lifted off its surface.
float sunfitFilterLight(uint light, vec3 position, vec3 normal, uint radiusTexels) {
    SunfitLightLens lens = sunfitLights[light].lens;
    vec3 inLight = sunfitInLight(lens, position - lens.position);
    uint face = sunfitLights[light].narrow != 0u ? 0u : sunfitFaceOf(inLight);
    uint tile = sunfitLights[light].tiles[face];
    vec3 place = sunfitInFace(inLight, face);
    // No tap may leave the tile.
    float widest = lens.edgeTangent * (1.0 - 2.0 * float(radiusTexels) / lens.tileTexels);
    if (tile == kSunfitNoTile || place.z <= lens.clearance || max(abs(place.x), abs(place.y)) > widest * place.z) {
        return 1.0;
    }
    return sunfitFilter(sunfitLightAtlas, sunfitLightWords, sunfitLightSampler,
                        sunfitReceiverInTile(lens, tile, place, sunfitInFace(sunfitInLight(lens, normal), face)),
                        radiusTexels);
}

// 1 lit, 0 shadowed, with no cosine, cone or falloff. `light` is below the frame's light_count, `position` is
// camera-relative, and `normal` is the triangle's own, of unit length, on the side that is seen; a face turned from the
// light gets 0. Valid within the camera's frustum and the light's range and cone. Elsewhere shadows may be missing, but
// none is false.
float sunfitLightVisibility(uint light, vec3 position, vec3 normal) {
    if (dot(normal, sunfitLights[light].lens.position - position) <= 0.0) return 0.0;
    return sunfitFilterLight(light, position + normal * sunfitLiftOf(sunfitLightLookup, position, normal), normal,
                             sunfitLightLookup.filterRadius);
}

// For fog and particles: one bilinear comparison at a point that lies on no surface.
float sunfitLightVisibilityInAir(uint light, vec3 position) {
    return sunfitFilterLight(light, position, normalize(sunfitLights[light].lens.position - position), 1u);
}

#endif
