#version 450
// Vertices that are already in clip space.

layout(location = 0) in vec3 vertex;

void main() { gl_Position = vec4(vertex, 1.0); }
