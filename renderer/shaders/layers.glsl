// Puts the see-through surfaces that layer.frag has summed over a picture. Define LAYERS_BINDING, and include after
// screen.glsl and shading.glsl.

layout(binding = LAYERS_BINDING) uniform texture2D nearestLightImage;
layout(binding = LAYERS_BINDING + 1) uniform texture2D nearestFilterImage;
layout(binding = LAYERS_BINDING + 2) uniform texture2D fartherLightImage;
layout(binding = LAYERS_BINDING + 3) uniform texture2D fartherFilterImage;

// Several surfaces in one sum share out what they hide together (Bavoil and Myers' weighted average).
vec3 under(vec4 lightAndHidden, vec4 densityAndAlpha, vec3 behind) {
    if (lightAndHidden.a <= 0.0) return behind;
    const vec3 passed = exp(-densityAndAlpha.rgb);
    const float share = min((1.0 - dot(passed, vec3(1.0 / 3.0))) / lightAndHidden.a, 1.0);
    const float alpha = clamp(share * densityAndAlpha.a, 1e-4, 1.0);
    return min(behind * passed + alpha * toneMapped(lightAndHidden.rgb * share / alpha), 1.0);
}

vec3 withLayers(ivec2 pixel, vec3 opaque) {
    if (frame.seeThrough == 0) return opaque;
    const vec3 farther = under(fetch(fartherLightImage, pixel), fetch(fartherFilterImage, pixel), opaque);
    return under(fetch(nearestLightImage, pixel), fetch(nearestFilterImage, pixel), farther);
}
