#version 450
// A caster that the host draws itself, into one cascade.
#extension GL_GOOGLE_include_directive : require

#include "sunfit/caster.glsl"

#include "../common/draw.glsl"

layout(location = 0) in vec3 vertex;

void main() { sunfitEmitCaster(cascade, positionOf(vertex)); }
