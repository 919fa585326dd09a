// Lights one jittered sample of a colour picture's opaque surfaces and sky.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "screen.glsl"
// After the screen, which it reads.
#include "occlusion.glsl"
#include "sky.glsl"
// After the sky, which they read.
#define SHAFTS_BINDING 9
#include "air.glsl"
#include "shading.glsl"

layout(binding = 4, rgba16f) uniform writeonly image2D opaque;
layout(binding = 5) uniform texture2D colorOcclusionImage;
layout(binding = 6) uniform texture2D normalRoughnessImage;
layout(binding = 7) uniform texture2D emissiveMetallicImage;
layout(binding = 8) uniform texture2D secondMaskImage;

#ifdef LIGHTS
#define LIGHTS_BINDING 11
#include "lights.glsl"
#else
vec3 reflectedLights(Surface surface, ivec2 pixel, vec3 relative, vec3 triangleNormal) { return vec3(0); }
vec3 halos(ivec2 pixel, vec3 end, vec3 direction) { return vec3(0); }
#endif

vec3 shade(ivec2 pixel) {
    const float depth = fetch(depthImage, pixel).r;
    const vec3 direction = -towardCameraFrom(relativeAt(pixel, 0.5));
    const bool isSky = depth == frame.backgroundDepth;
    const vec3 relative = isSky ? relativeAt(pixel, 0.5) + 1e5 * direction : relativeAt(pixel, depth);
    const vec3 glow = halos(pixel, relative, direction);
    if (isSky) {
        const vec3 sky = withClouds(skyColor(direction) + stars(direction), direction) + sunDisc(direction, 0) +
                         sunDisc(direction, 1);
        return toneMapped(seenThrough(fogAlong(vec2(pixel) + 0.5, direction, fogMetersToSky(direction)), sky) + glow);
    }
    const Air air = airBefore(vec2(pixel) + 0.5, relative);

    const vec4 color = fetch(colorOcclusionImage, pixel);
    const vec4 normal = fetch(normalRoughnessImage, pixel);
    const vec4 emissive = fetch(emissiveMetallicImage, pixel);
    const float metallic = emissive.a;
    if (metallic == kUnlit)
        return frame.fogPerMeter > 0.0 ? toneMapped(seenThrough(air, radianceShownAs(color.rgb))) : color.rgb;

    const Surface surface = Surface(color.rgb * (1.0 - metallic), mix(vec3(0.04), color.rgb, metallic), normal.a,
                                    normalize(normal.xyz), -direction);
    vec3 suns = fetch(maskImage, pixel).r * reflectedSun(surface, 0);
    if (sunCount() > 1) suns += fetch(secondMaskImage, pixel).r * reflectedSun(surface, 1);
    const float openness = color.a * opennessAt(pixel, depth, triangleNormalAt(pixel));
    // What blocks the sky is lit too, and is taken to be of the surface's own colour.
    const vec3 ambient = openness / (1.0 - 0.4 * surface.diffuse * (1.0 - openness));
    const vec3 radiance = emissive.rgb + suns + ambient * reflectedSkylight(surface) +
                          reflectedLights(surface, pixel, relative, triangleNormalAt(pixel));
    return toneMapped(seenThrough(air, radiance) + glow);
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (inViewport(pixel)) imageStore(opaque, pixel, vec4(shade(pixel), 1));
}
