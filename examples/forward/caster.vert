#version 450
// A caster that the host draws itself, once for each cascade.
#extension GL_GOOGLE_include_directive : require

#include "sunfit/caster.glsl"

#include "draw.glsl"

layout(location = 0) in vec3 vertex;

void main() { sunfitEmitCaster(uint(gl_InstanceIndex), positionOf(vertex)); }
