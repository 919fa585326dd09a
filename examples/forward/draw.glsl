// What each draw is given; DrawConstants in main.cpp.
layout(push_constant) uniform DrawBlock {
    mat4 clipFromPosition;
    mat3x4 positionFromMeshRows;  // A position is in the world's axes, counted from the camera.
    vec3 albedo;
    float windMeters;
};

// The camera's passes and the shadow pass share this, so that the flag's shadow is of the flag that is seen.
vec3 positionOf(vec3 vertex) {
    vertex.z += windMeters * vertex.x * sin(7.0 * vertex.x);
    return vec4(vertex, 1.0) * positionFromMeshRows;
}
