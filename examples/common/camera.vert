#version 450
// Every pass that draws the scene from the camera.
#extension GL_GOOGLE_include_directive : require

#include "draw.glsl"

layout(location = 0) in vec3 vertex;
layout(location = 0) out vec3 position;
invariant gl_Position;

void main() {
    position = positionOf(vertex);
    gl_Position = clipFromPosition * vec4(position, 1.0);
}
