// Morphs, then skins, a vertex of a mesh in the page.
#ifndef POSING_GLSL
#define POSING_GLSL

#include "common/page.glsl"

layout(binding = 2, std430) readonly buffer PoseBlock { vec4 poseData[]; };

vec3 posedVertex(PoseTask task, uint vertex, out vec3 normal) {
    bool hasNormals = task.normals != kAbsent;
    vec3 position = loadVec3(task.restPositions + 3u * vertex);
    normal = hasNormals ? loadVec3(task.restNormals + 3u * vertex) : vec3(0.0);
    for (uint i = 0u; i < task.morphCount; ++i) {
        vec2 morph = poseData[task.morphs + i].xy;
        uint offsets = task.morphOffsets + 3u * (uint(morph.x) * (hasNormals ? 2u : 1u) * task.vertexCount + vertex);
        position += morph.y * loadVec3(offsets);
        if (hasNormals) normal += morph.y * loadVec3(offsets + 3u * task.vertexCount);
    }

    if (task.jointsPerVertex > 0u) {
        mat3x4 rows = mat3x4(0.0);
        for (uint i = 0u; i < task.jointsPerVertex; ++i) {
            uvec2 influence = loadUvec2(task.influences + 2u * (vertex * task.jointsPerVertex + i));
            uint matrix = task.matrices + 3u * influence.x;
            rows +=
                uintBitsToFloat(influence.y) * mat3x4(poseData[matrix], poseData[matrix + 1u], poseData[matrix + 2u]);
        }
        position = vec4(position, 1.0) * rows;
        // Cofactors turn normals rightly under any scale, and need no inverse.
        mat3 cofactors =
            mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
        normal = normal * cofactors * (dot(rows[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0);
    }
    return position;
}

#endif
