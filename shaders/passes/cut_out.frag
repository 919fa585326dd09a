#version 450
#extension GL_GOOGLE_include_directive : require

#define DRAWING
#define PAGE_BINDING 2
#include "common/alpha.glsl"

layout(location = 0) in vec3 coat;
layout(location = 1) flat in uint alphaTest;

void main() {
    if (alphaTest != kAbsent && !passesAlphaTest(loadAlphaTest(alphaTest), coat)) discard;
}
