#version 450
// A run of listed alpha-tested triangles, already in texel coordinates.
#extension GL_GOOGLE_include_directive : require

#include "common/draw_cascades.glsl"
// After the file that enables extensions.
#include "common/cut_out_outputs.glsl"

layout(binding = 3, std430) readonly buffer TriangleBlock { LargeTriangle largeTriangles[]; };

void main() {
    LargeTriangle triangle = largeTriangles[gl_VertexIndex / 3];
    uint corner = uint(gl_VertexIndex) % 3u;
    sunfitEmitTexel(firstCascade, corner == 0u ? triangle.a : corner == 1u ? triangle.b : triangle.c);
    emitCoat(triangle.alphaTest, words[triangle.indices + corner]);
}
