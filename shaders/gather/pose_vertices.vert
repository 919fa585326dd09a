#version 450
// As ../passes/pose_vertices.comp, for a capture of one instance's positions or, with kNormals, its normals.
#extension GL_GOOGLE_include_directive : require

#define DRAWING
#define PAGE_BINDING 0
#include "common/posing.glsl"

layout(constant_id = 0) const bool kNormals = false;

layout(binding = 1, std140) uniform TaskBlock { PoseTask task; };

layout(location = 0) out vec3 posed;

void main() {
    vec3 normal;
    vec3 position = posedVertex(task, uint(gl_VertexIndex), normal);
    posed = kNormals ? normal : position;
    gl_Position = vec4(0.0);
}
