// The start of sunfit's own vertex shaders: the fit at binding 0, and at 1 the cascades that the draw is for.
#ifndef DRAW_CASCADES_GLSL
#define DRAW_CASCADES_GLSL

#define DRAWING
#include "sunfit/caster.glsl"

layout(binding = 1, std140) uniform DrawBlock {
    uint firstCascade;
    uint cascadeCount;
};

bool isDrawn(uint cascade) { return cascade - firstCascade < cascadeCount; }

void emitNothing() { sunfitEmitTexel(firstCascade, vec3(-1.0)); }

#endif
