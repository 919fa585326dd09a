// What each draw is given; DrawConstants in draw.h.
layout(push_constant) uniform DrawBlock {
    mat4 clipFromPosition;
    vec3 corner;  // A position is in the world's axes, counted from the camera.
    float windMeters;
    vec3 size;
    uint cascade;
    vec3 albedo;
    uint objectIndex;
};

// The camera's passes and the shadow pass share this, so that the flag's shadow is of the flag that is seen.
vec3 positionOf(vec3 vertex) {
    vertex.z += windMeters * vertex.x * sin(7.0 * vertex.x);
    return corner + size * vertex;
}
