// What every G-buffer shader writes: the triangle's own normal, which sunfit biases by. Include after frame.glsl.

layout(location = 0) in vec3 relative;
layout(location = 0) out vec4 outTriangleNormal;

// Call before any discard, while the neighbouring pixels still run.
vec3 writeTriangleNormal() {
    const vec3 towardCamera = towardCameraFrom(relative);
    const vec3 across = cross(unitOr(dFdy(relative), vec3(0)), unitOr(dFdx(relative), vec3(0)));
    const vec3 normal = unitOr(dot(across, towardCamera) < 0.0 ? -across : across, towardCamera);
    outTriangleNormal = vec4(0.5 * normal + 0.5, 1);
    return normal;
}
