// One triangle over the whole viewport, at the background's depth.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

void main() {
    gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, frame.backgroundDepth, 1);
}
