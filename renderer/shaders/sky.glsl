// A clear sky and the light that it gives, made to look right, not derived. Include after frame.glsl.

const vec3 kGroundAlbedo = vec3(0.23, 0.19, 0.15);

vec3 zenithColor() { return mix(vec3(0.08, 0.25, 0.74), vec3(0.010, 0.020, 0.065), frame.night); }
vec3 horizonColor() { return mix(vec3(0.62, 0.80, 1.02), vec3(0.06, 0.095, 0.21), frame.night); }

// What a white matte surface that faces the sun gives back.
vec3 sunlight(uint sun) { return 2.7 * colorOfSun(sun); }
vec3 sunlight() { return sunlight(0); }

// The air's own colour, which distant things fade to.
vec3 hazeColor(vec3 direction) {
    const float sunward = 0.5 + 0.5 * dot(direction, frame.towardSun);
    return horizonColor() + frame.sunColor * (vec3(0.30, 0.20, 0.08) * pow(max(sunward, 0.0), 4.0));
}

vec3 groundColor() {
    return kGroundAlbedo * (0.45 * horizonColor() + sunlight() * (0.2 + 0.6 * abs(frame.towardSun.y)));
}

// Without the sun's disc, whose light is counted apart.
vec3 skyColor(vec3 direction) {
    const vec3 haze = hazeColor(direction);
    if (direction.y < 0.0) return mix(vec3(0.13, 0.16, 0.21) * (1.0 - 0.9 * frame.night), haze, exp(5.0 * direction.y));
    const float sunCosine = max(dot(direction, frame.towardSun), 0.0);
    const vec3 glow = frame.sunColor * (0.25 * pow(sunCosine, 12.0) + 0.9 * pow(sunCosine, 300.0));
    return mix(zenithColor(), haze, exp(-4.5 * direction.y)) + glow;
}

float latticeValue(ivec2 corner) {
    uint bits = uint(corner.x) * 0x9E3779B1u + uint(corner.y) * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0xC2B2AE3Du;
    return float(bits >> 16) / 65535.0;
}

float valueNoise(vec2 point) {
    const ivec2 cell = ivec2(floor(point));
    const vec2 weight = smoothstep(0.0, 1.0, fract(point));
    return mix(mix(latticeValue(cell), latticeValue(cell + ivec2(1, 0)), weight.x),
               mix(latticeValue(cell + ivec2(0, 1)), latticeValue(cell + 1), weight.x), weight.y);
}

// Thin and high, so that no one looks for their shadows.
vec3 withClouds(vec3 sky, vec3 direction) {
    vec2 point = direction.xz / (abs(direction.y) + 0.12) * vec2(0.9, 1.5);
    float density = 0.0;
    for (float weight = 0.5; weight > 0.02; weight *= 0.55) {
        density += weight * valueNoise(point);
        point = mat2(1.8, 1.1, -1.1, 1.8) * point + 7.3;
    }
    const float cover = 0.7 * smoothstep(0.54, 0.9, density) * smoothstep(0.02, 0.15, direction.y);
    return mix(sky, max(sky, 0.9 * horizonColor() + 0.45 * sunlight()), cover);
}

// At most one in each cell of a grid over the dome.
vec3 stars(vec3 direction) {
    const vec2 point = 130.0 * direction.xz / (1.0 + abs(direction.y));
    const ivec2 cell = ivec2(floor(point));
    const vec2 center = 0.2 + 0.6 * vec2(latticeValue(cell + ivec2(911, 0)), latticeValue(cell + ivec2(0, 577)));
    const float brightness = pow(latticeValue(cell), 24.0) * smoothstep(0.03, 0.3, direction.y);
    return vec3(1.6, 1.7, 2.0) * frame.night * brightness *
           (1.0 - smoothstep(0.0, 0.14, distance(fract(point), center)));
}

// The moon is drawn larger than it is, as the eye sees it.
vec3 sunDisc(vec3 direction, uint sun) {
    const float radiusRadians = mix(0.0046, 0.012, frame.night);
    return mix(colorOfSun(sun) * 60.0, vec3(55.0 * colorOfSun(sun).g), frame.night) *
           (1.0 - smoothstep(0.8, 1.4, distance(direction, towardSunOf(sun)) / radiusRadians));
}

// What a white matte surface gives back of the light from sky and ground.
vec3 skylight(vec3 normal) {
    const vec3 above = 0.56 * mix(zenithColor(), hazeColor(normal), 0.6);
    return mix(groundColor(), above, 0.58 + 0.42 * normal.y);
}

vec3 reflectedSky(vec3 direction, float roughness) {
    const float blur = 0.02 + roughness * roughness;
    const vec3 sky = skyColor(vec3(direction.x, abs(direction.y), direction.z));
    const vec3 sharp = mix(groundColor(), sky, smoothstep(-blur, blur, direction.y));
    return mix(sharp, skylight(direction), smoothstep(0.1, 0.8, roughness));
}
