// How a surface reflects light, and how light becomes a picture. Include after sky.glsl.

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
float terminatorFade(vec3 normal, vec3 towardLight) {
    return smoothstep(0.0, clamp(0.8 * abs(towardLight.y), 0.05, 0.3), dot(normal, towardLight));
}

// Where nothing shadows the surface.
vec3 reflectedSun(Surface surface, uint sun) {
    return terminatorFade(surface.normal, towardSunOf(sun)) * sunlight(sun) * reflected(surface, towardSunOf(sun));
}

// Narkowicz's fit of the ACES film curve.
vec3 toneMapped(vec3 radiance) {
    const vec3 exposed = clamp(0.57 * radiance, 0.0, 1e3);
    return min(exposed * (2.51 * exposed + 0.03) / (exposed * (2.43 * exposed + 0.59) + 0.14), 1.0);
}

// The radiance that `toneMapped` turns into `color`.
vec3 radianceShownAs(vec3 color) {
    const vec3 square = 2.51 - 2.43 * color;
    const vec3 linear = 0.03 - 0.59 * color;
    return (sqrt(linear * linear + 0.56 * square * color) - linear) / (2.0 * square * 0.57);
}
