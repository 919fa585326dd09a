// The triangle's own normal, which sunfit biases by. Include after frame.glsl.

layout(location = 0) in vec3 relative;

// Call before any discard, while the neighbouring pixels still run.
vec3 triangleNormalHere() {
    const vec3 towardCamera = towardCameraFrom(relative);
    const vec3 across = cross(unitOr(dFdy(relative), vec3(0)), unitOr(dFdx(relative), vec3(0)));
    return unitOr(dot(across, towardCamera) < 0.0 ? -across : across, towardCamera);
}

vec4 storedNormal(vec3 normal) { return vec4(0.5 * normal + 0.5, 1); }
