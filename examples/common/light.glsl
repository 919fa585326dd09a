// Sun and sky on a matt surface.
vec4 shade(vec3 surfaceAlbedo, vec3 normal, vec3 towardSun, float visibility) {
    const vec3 kSunLight = vec3(1.0, 0.9, 0.7);
    const vec3 kSkyLight = vec3(0.16, 0.21, 0.3);
    return vec4(surfaceAlbedo * (kSkyLight + kSunLight * max(dot(normal, towardSun), 0.0) * visibility), 1.0);
}

// Shadows want the triangle's own normal, on the side that is seen. The camera is at zero.
vec3 triangleNormal(vec3 position) {
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    return faceforward(normal, position, normal);
}
