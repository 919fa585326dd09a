// What a vertex shader hands to cut_out.frag. The page is at binding 2.
#ifndef CUT_OUT_OUTPUTS_GLSL
#define CUT_OUT_OUTPUTS_GLSL

#define PAGE_BINDING 2
#include "common/alpha.glsl"

layout(location = 0) out vec3 coat;
layout(location = 1) flat out uint alphaTest;

void emitCoat(uint test, uint vertex) {
    alphaTest = test;
    coat = test != kAbsent ? coatOfVertex(loadAlphaTest(test), vertex) : vec3(0.0);
}

#endif
