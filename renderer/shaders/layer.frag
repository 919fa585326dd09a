// Lights a see-through surface by one sun, into sums that layers.glsl reads. The first sun's draw adds all else too.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#include "frame.glsl"
#include "triangle_normal.glsl"
// After the position, which they read.
#include "material.glsl"
#include "own_depth.glsl"
#include "sky.glsl"
// After the sky, which they read.
#define SHAFTS_BINDING 14
#include "air.glsl"
#include "shading.glsl"

#define SUNFIT_FIRST_BINDING 16
#define SUNFIT_SOFT_MAP_BINDING 20
#include "sunfit/soft.glsl"

#ifdef LIGHTS
#define LIGHTS_BINDING 21
#include "lights.glsl"
#endif

layout(constant_id = 3) const uint kSun = 0;
layout(constant_id = 4) const bool kOwnDepth = false;

layout(binding = 12) uniform texture2D opaqueDepthImage;
layout(binding = 13) uniform texture2D nearestDepthImage;

layout(location = 0) out vec4 outNearestLight;
layout(location = 1) out vec4 outNearestFilter;
layout(location = 2) out vec4 outFartherLight;
layout(location = 3) out vec4 outFartherFilter;

// Positive where `depth` lies behind the image's.
float depthBehind(texture2D image, float depth) {
    const float difference = depth - texelFetch(image, ivec2(gl_FragCoord.xy), 0).r;
    return frame.backgroundDepth == 0.0 ? -difference : difference;
}

void main() {
    const float depth = kOwnDepth ? depthHere() : gl_FragCoord.z;
    const vec3 triangleNormal = triangleNormalHere();
    const MaterialPoint point = materialHere(triangleNormal);
    // The margin keeps a decal that lies on an opaque surface.
    const float margin = 1e-6 * depth;
    if (!isLayer(point) || depthBehind(opaqueDepthImage, depth) > margin) discard;

    const Surface surface =
        Surface(point.color * (1.0 - point.metallic - point.glass), mix(vec3(0.04), point.color, point.metallic),
                point.roughness, point.normal, towardCameraFrom(relative));
    const float mirrored = mix(0.04, 1.0, schlickWeight(abs(dot(surface.normal, surface.towardCamera))));
    const vec3 passed = clamp(mix(vec3(1), point.glass * (1.0 - mirrored) * point.color, point.alpha), 1e-3, 1.0);
    const float hidden = 1.0 - dot(passed, vec3(1.0 / 3.0));

    vec3 radiance = sunfitSoftVisibility(relative, triangleNormal) * reflectedSun(surface, kSun);
    if (kSun == 0) radiance += point.emissive + point.occlusion * reflectedSkylight(surface);
#ifdef LIGHTS
    if (kSun == 0)
        radiance += reflectedLights(surface, ivec2(gl_FragCoord.xy) - frame.viewportOrigin, relative, triangleNormal);
#endif
    if (material.unlit != 0) radiance = kSun == 0 ? radianceShownAs(min(point.color, 1.0)) : vec3(0);
    Air air = airBefore(gl_FragCoord.xy - vec2(frame.viewportOrigin), relative);
    if (material.unlit != 0 && frame.fogPerMeter == 0.0) air = Air(vec3(0), 1.0);

    // Bounded, so that sums stay within half floats.
    vec4 light = vec4(min(point.alpha * air.transmittance * radiance, 100.0), 0);
    vec4 filtering = vec4(0);
    if (kSun == 0) {
        light += vec4(hidden * air.glow, hidden);
        // What lies behind already holds the air's glow, which the surface must not tint.
        filtering =
            vec4(-log(mix(vec3(1.0 - hidden), passed, air.transmittance)), mix(hidden, point.alpha, air.transmittance));
    }
    const float nearest = float(depthBehind(nearestDepthImage, depth) <= margin);
    outNearestLight = nearest * light;
    outNearestFilter = nearest * filtering;
    outFartherLight = (1.0 - nearest) * light;
    outFartherFilter = (1.0 - nearest) * filtering;
}
