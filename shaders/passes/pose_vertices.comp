#version 450
// Poses a mesh's vertices into one instance's own copy.
#extension GL_GOOGLE_include_directive : require

#define PAGE_BINDING 0
#define PAGE_WRITABLE
#include "common/posing.glsl"

layout(local_size_x = 64) in;

layout(binding = 1, std430) readonly buffer TaskBlock { PoseTask tasks[]; };

void main() {
    if (linearGroup() >= tasks.length()) return;
    PoseTask task = tasks[linearGroup()];
    uint vertex = task.firstVertex + gl_LocalInvocationIndex;
    if (vertex >= task.vertexCount) return;

    vec3 normal;
    storeVec3(task.positions + 3u * vertex, posedVertex(task, vertex, normal));
    if (task.normals != kAbsent) storeVec3(task.normals + 3u * vertex, normal);
}
