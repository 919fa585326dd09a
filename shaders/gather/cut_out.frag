#version 450
#extension GL_GOOGLE_include_directive : require

#include "gather/alpha_test.glsl"

layout(location = 0) in vec3 coat;

void main() {
    if (!passesAlphaTest(test, coat)) discard;
}
