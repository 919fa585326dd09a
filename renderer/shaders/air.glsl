// What haze and fog do to light on its way to the camera. Define SHAFTS_BINDING, and include after sky.glsl.
#include "fog.glsl"

layout(binding = SHAFTS_BINDING) uniform texture2DArray shaftImage;
layout(binding = SHAFTS_BINDING + 1) uniform sampler shaftSampler;

struct Air {
    vec3 glow;
    float transmittance;
};

vec3 seenThrough(Air air, vec3 radiance) { return air.glow + air.transmittance * radiance; }

// Henyey and Greenstein's, times four pi. Half of it is even, so that shafts also show with the sun at one's back.
float fogPhase(float cosine) {
    const float kForward = 0.5;
    return 0.5 + 0.5 * (1.0 - kForward * kForward) * pow(1.0 + kForward * (kForward - 2.0 * cosine), -1.5);
}

float sliceOf(uint sun, vec2 place, uint slice) {
    const vec3 inLayer = vec3(place, float(sun * kShaftLayers + slice / 4));
    return dot(textureLod(sampler2DArray(shaftImage, shaftSampler), inLayer, 0),
               vec4(equal(uvec4(slice % 4), uvec4(0, 1, 2, 3))));
}

// The share of the fog's `opacity` along a ray that a sun reaches.
float litShareOf(uint sun, vec2 pixel, float opacity) {
    const float share = opacity / max(fogOpacityOver(frame.shaftMeters), 1e-37);
    // Only slices that end before the surface are read, so that no light comes through a wall.
    const float slice = clamp(shaftSliceAt(share) - 2.0, 0.0, float(kShaftSlices) - 1.001);
    const vec2 place = pixel / vec2(frame.viewportSize);
    const float lit = mix(sliceOf(sun, place, uint(slice)), sliceOf(sun, place, uint(slice) + 1), fract(slice));
    // Fog past the slices is out of the scene and lit, unless they end because it is too thick to see through.
    const float beyond = frame.shaftMeters * frame.fogPerMeter < 3.9 ? 1.0 - 1.0 / max(share, 1.0) : 0.0;
    return mix(lit, 1.0, beyond);
}

// `pixel` counts from the viewport's corner.
Air fogAlong(vec2 pixel, vec3 direction, float meters) {
    if (frame.fogPerMeter == 0.0) return Air(vec3(0), 1.0);
    const float opacity = fogOpacityOver(meters);
    vec3 light = 0.55 * skylight(vec3(0, 1, 0));
    for (uint sun = 0; sun < sunCount(); ++sun) {
        // A low sun's light has crossed more of the fog, and is warmer.
        const vec3 tint = mix(vec3(1.0, 0.72, 0.42), vec3(1), smoothstep(0.2, 1.0, towardSunOf(sun).y));
        light +=
            0.24 * tint * sunlight(sun) * fogPhase(dot(direction, towardSunOf(sun))) * litShareOf(sun, pixel, opacity);
    }
    return Air(opacity * light, 1.0 - opacity);
}

// Fog is a layer, so thin fog leaves the sky overhead.
float fogMetersToSky(vec3 direction) { return frame.fogTopMeters / max(direction.y, 1e-4); }

Air airBefore(vec2 pixel, vec3 relative) {
    const vec3 direction = -towardCameraFrom(relative);
    const float clear = exp(-max(length(relative) - frame.hazeStartMeters, 0.0) * frame.hazePerMeter);
    const Air fog = fogAlong(pixel, direction, max(metersAlongRay(relative), 0.0));
    return Air(seenThrough(fog, hazeColor(direction) * (1.0 - clear)), fog.transmittance * clear);
}
