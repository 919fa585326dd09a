// Places a vertex. CUTOUT adds what alpha needs; MATERIAL, with it, adds the rest.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 rowX;
layout(location = 2) in vec4 rowY;
layout(location = 3) in vec4 rowZ;
layout(location = 0) out vec3 outRelative;
#ifdef CUTOUT
layout(location = 4) in vec2 uv;
layout(location = 5) in vec4 color;
layout(location = 1) out vec2 outUv;
layout(location = 2) out vec4 outColor;
#endif
#ifdef MATERIAL
layout(location = 6) in vec2 otherUv;
layout(location = 7) in vec3 normal;
layout(location = 8) in vec4 tangent;
layout(location = 3) out vec2 outOtherUv;
layout(location = 4) out vec3 outNormal;
layout(location = 5) out vec4 outTangent;
#endif

// See-through surfaces are drawn twice, and their depths compared.
invariant gl_Position;

void main() {
    const mat3x4 relativeFromMeshRows = mat3x4(rowX, rowY, rowZ);
    outRelative = vec4(position, 1) * relativeFromMeshRows;
    gl_Position = frame.clipFromRelative * vec4(outRelative, 1);
#ifdef CUTOUT
    outUv = uv;
    outColor = color;
#endif
#ifdef MATERIAL
    // Cofactors need no inverse, and keep the normal on the side that the winding faces, also in a mirror.
    const mat3 axes = transpose(mat3(relativeFromMeshRows));
    const mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    outOtherUv = otherUv;
    outNormal = unitOr(cofactors * normal, vec3(0));
    outTangent = vec4(unitOr(axes * tangent.xyz, vec3(0)), tangent.w);
#endif
}
