// A baseline's caster. The light's projection is affine, so each instance comes with it multiplied in.
#version 450

layout(location = 0) in vec3 position;
layout(location = 1) in mat3x4 clipFromMeshRows;
#ifdef CUTOUT
layout(location = 4) in vec3 uvAlpha;
layout(location = 0) out vec3 outUvAlpha;
#endif

void main() {
    gl_Position = vec4(vec4(position, 1) * clipFromMeshRows, 1);
#ifdef CUTOUT
    outUvAlpha = uvAlpha;
#endif
}
