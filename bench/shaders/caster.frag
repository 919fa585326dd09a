// A baseline's cut-out caster.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../../renderer/shaders/blocks.h"
#include "../../renderer/shaders/cutout.glsl"

layout(location = 0) in vec3 uvAlpha;

void main() {
    // One filtered sample, as engines take, costs less than `surfaceExists`.
    const vec2 uv = imageUv(kBaseColorSlot, uvAlpha.xy);
    const float alpha = textureLod(sampler2D(baseColorImage, baseColorSampler), uv, 0.0).a;
    if (!isSolid(uvAlpha.z * alpha)) discard;
}
