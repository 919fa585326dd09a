// The corners of lines that the CPU has clipped and widened.
#version 450

layout(location = 0) in vec4 placeIn;  // Clip X and Y, depth, and pixels along the line.
layout(location = 1) in vec3 tintIn;
layout(location = 0) out vec2 depthAndPixels;
layout(location = 1) out vec3 tint;

void main() {
    gl_Position = vec4(placeIn.xy, 0, 1);
    depthAndPixels = placeIn.zw;
    tint = tintIn;
}
