// Lights one jittered sample of a colour picture, and writes the average of the samples so far.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "screen.glsl"
// After the screen, which it reads.
#include "occlusion.glsl"
#include "sky.glsl"

layout(binding = 5) uniform texture2D colorOcclusionImage;
layout(binding = 6) uniform texture2D normalRoughnessImage;
layout(binding = 7) uniform texture2D emissiveMetallicImage;
layout(binding = 8, rgba32f) uniform image2D sums;

struct Surface {
    vec3 diffuse;
    vec3 headOnReflectance;
    float roughness;
    vec3 normal;
    vec3 towardCamera;
};

float schlickWeight(float cosine) { return pow(clamp(1.0 - cosine, 0.0, 1.0), 5.0); }

// Lambert and GGX with height-correlated masking, times the cosine and pi.
vec3 reflected(Surface surface, vec3 towardLight) {
    const vec3 halfway = unitOr(surface.towardCamera + towardLight, surface.normal);
    const float lightCosine = max(dot(surface.normal, towardLight), 0.0);
    const float viewCosine = max(dot(surface.normal, surface.towardCamera), 1e-3);
    const float halfCosine = clamp(dot(surface.normal, halfway), 0.0, 1.0);
    const float alpha2 = pow(max(surface.roughness, 0.07), 4.0);
    const float spread = mix(1.0, alpha2, halfCosine * halfCosine);
    const float masking = 0.5 / (lightCosine * sqrt(mix(viewCosine * viewCosine, 1.0, alpha2)) +
                                 viewCosine * sqrt(mix(lightCosine * lightCosine, 1.0, alpha2)));
    const vec3 fresnel = mix(surface.headOnReflectance, vec3(1), schlickWeight(dot(halfway, towardLight)));
    return (surface.diffuse * (1.0 - fresnel) + fresnel * masking * alpha2 / (spread * spread)) * lightCosine;
}

#ifdef LIGHTS
#define LIGHTS_BINDING 9
#include "lights.glsl"
#else
vec3 reflectedLights(Surface surface, ivec2 pixel, vec3 relative, vec3 triangleNormal) { return vec3(0); }
vec3 halos(ivec2 pixel, vec3 end, vec3 direction) { return vec3(0); }
#endif

vec3 reflectedSkylight(Surface surface) {
    const float gloss = 1.0 - surface.roughness;
    const vec3 grazing = max(vec3(gloss * gloss), surface.headOnReflectance);
    const vec3 fresnel =
        mix(surface.headOnReflectance, grazing, schlickWeight(abs(dot(surface.normal, surface.towardCamera))));
    return surface.diffuse * skylight(surface.normal) +
           fresnel * reflectedSky(reflect(-surface.towardCamera, surface.normal), surface.roughness);
}

// The mask ends at the first triangle turned from the sun, while a smooth normal would carry light past that edge.
// Fading the light out earlier leaves nothing for the edge to cut off. Under a low sun the fade is short, so that level
// ground keeps its light.
float terminatorFade(vec3 normal) {
    return smoothstep(0.0, clamp(0.8 * abs(frame.towardSun.y), 0.05, 0.3), dot(normal, frame.towardSun));
}

// Narkowicz's fit of the ACES film curve.
vec3 toneMapped(vec3 radiance) {
    const vec3 exposed = clamp(0.57 * radiance, 0.0, 1e3);
    return min(exposed * (2.51 * exposed + 0.03) / (exposed * (2.43 * exposed + 0.59) + 0.14), 1.0);
}

vec3 shade(ivec2 pixel) {
    const float depth = fetch(depthImage, pixel).r;
    const vec3 direction = -towardCameraFrom(relativeAt(pixel, 0.5));
    const bool isSky = depth == frame.backgroundDepth;
    const vec3 relative = isSky ? relativeAt(pixel, 0.5) + 1e5 * direction : relativeAt(pixel, depth);
    const vec3 glow = halos(pixel, relative, direction);
    if (isSky) {
        return toneMapped(withClouds(skyColor(direction) + stars(direction), direction) + sunDisc(direction) + glow);
    }

    const vec4 color = fetch(colorOcclusionImage, pixel);
    const vec4 normal = fetch(normalRoughnessImage, pixel);
    const vec4 emissive = fetch(emissiveMetallicImage, pixel);
    const float metallic = emissive.a;
    if (metallic == kUnlit) return color.rgb;

    const Surface surface = Surface(color.rgb * (1.0 - metallic), mix(vec3(0.04), color.rgb, metallic), normal.a,
                                    normalize(normal.xyz), -direction);
    const float sun = fetch(maskImage, pixel).r * terminatorFade(surface.normal);
    const float openness = color.a * opennessAt(pixel, depth, triangleNormalAt(pixel));
    // What blocks the sky is lit too, and is taken to be of the surface's own colour.
    const vec3 ambient = openness / (1.0 - 0.4 * surface.diffuse * (1.0 - openness));
    const vec3 radiance = emissive.rgb + sun * sunlight() * reflected(surface, frame.towardSun) +
                          ambient * reflectedSkylight(surface) +
                          reflectedLights(surface, pixel, relative, triangleNormalAt(pixel));

    const float airMeters = max(length(relative) - frame.hazeStartMeters, 0.0);
    return toneMapped(mix(hazeColor(direction), radiance, exp(-airMeters * frame.hazePerMeter)) + glow);
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inViewport(pixel)) return;
    // Averaging after the tone curve keeps bright edges smooth.
    vec3 sum = shade(pixel);
    if (frame.sampleIndex > 0) sum += imageLoad(sums, pixel).rgb;
    imageStore(sums, pixel, vec4(sum, 1));
    imageStore(picture, pixel, vec4(srgbFromLinear(sum / float(frame.sampleIndex + 1)), 1));
}
