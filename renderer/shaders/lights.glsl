// What spot and point lights add to a pixel. Takes six bindings from LIGHTS_BINDING on, in the order of
// Lights::bindings(). Include after frame.glsl, Surface and reflected().
#include "light_clusters.glsl"
#define SUNFIT_LIGHTS_BINDING (LIGHTS_BINDING + 2)
#include "sunfit/lights.glsl"

layout(binding = LIGHTS_BINDING + 1, std430) readonly buffer Clusters { uint lightBits[]; };

uint firstWordAt(ivec2 pixel, uint slice) {
    return firstWordOf(uvec3((vec2(pixel) + 0.5) / vec2(frame.viewportSize) * vec2(kLightColumns, kLightRows), slice));
}

// The falloff and cone of KHR_lights_punctual.
float shareOfLight(LightBlock light, vec3 towardLight, float meters) {
    const float window = clamp(1.0 - pow(meters / light.rangeMeters, 4.0), 0.0, 1.0);
    const float cone = clamp(light.coneOffset - light.coneScale * dot(light.axis, towardLight), 0.0, 1.0);
    return window * cone * cone / (meters * meters + light.radiusMeters * light.radiusMeters);
}

vec3 reflectedLights(Surface surface, ivec2 pixel, vec3 relative, vec3 triangleNormal) {
    const uint firstWord = firstWordAt(pixel, uint(min(sliceAt(-dot(frame.cameraBack, relative)), kLightSlices - 1)));
    vec3 radiance = vec3(0);
    for (uint word = 0; word < lightsHeader.wordsPerCluster; ++word) {
        for (uint bits = lightBits[firstWord + word]; bits != 0; bits &= bits - 1) {
            const uint index = 32 * word + findLSB(bits);
            const LightBlock light = lights[index];
            const float meters = max(distance(light.relative, relative), 1e-9);
            const vec3 towardLight = (light.relative - relative) / meters;
            // As with the sun, light fades before the first triangle that is turned away cuts it off.
            const float share =
                shareOfLight(light, towardLight, meters) * smoothstep(0.0, 0.1, dot(surface.normal, towardLight));
            if (share <= 0.0) continue;
            radiance += light.color * share * sunfitLightVisibility(index, relative, triangleNormal) *
                        reflected(surface, towardLight);
        }
    }
    return radiance;
}

// The glow of the air close around each bulb, along the ray that ends at `end`. It is too small to hold shadows.
vec3 halos(ivec2 pixel, vec3 end, vec3 direction) {
    const float kScatteredPerMeter = 0.008;
    const uint firstWord = firstWordAt(pixel, kLightSlices);
    const float rayMeters = dot(end, direction);
    const vec3 start = frame.orthographic != 0 ? end - direction * rayMeters : vec3(0);
    vec3 radiance = vec3(0);
    for (uint word = 0; word < lightsHeader.wordsPerCluster; ++word) {
        for (uint bits = lightBits[firstWord + word]; bits != 0; bits &= bits - 1) {
            const LightBlock light = lights[32 * word + findLSB(bits)];
            const float along = dot(light.relative - start, direction);
            const float miss = distance(light.relative - start, along * direction);
            const float softened = max(miss, 0.5 * light.radiusMeters);
            // The inverse square of the distance, integrated along the ray.
            const float sum = (atan((rayMeters - along) / softened) + atan(along / softened)) / softened;
            const float window = max(1.0 - miss / light.haloMeters, 0.0);
            radiance += light.color * (kScatteredPerMeter * sum * window * window);
        }
    }
    return radiance;
}
