// Finds the lights that can reach each cluster: one thread tests 32 lights against one.
#version 450
#extension GL_GOOGLE_include_directive : require
#pragma sunfit thread_bytes 4
#include "frame.glsl"
#define LIGHTS_BINDING 1
#include "light_clusters.glsl"

layout(local_size_x = kLightGroupSize) in;
layout(binding = 2, std430) writeonly buffer Clusters { uint lightBits[]; };

bool columnTouches(uvec2 column, vec4 sphere) {
    const mat4 rows = transpose(frame.clipFromRelative);
    const vec2 size = 2.0 / vec2(kLightColumns, kLightRows);
    const vec2 low = vec2(column) * size - 1.0;
    bool touches = true;
    for (uint side = 0; side < 4; ++side) {
        const uint axis = side / 2;
        const vec4 inward =
            side % 2 == 0 ? rows[axis] - low[axis] * rows[3] : (low[axis] + size[axis]) * rows[3] - rows[axis];
        touches = touches && dot(inward, vec4(sphere.xyz, 1)) >= -sphere.w * length(inward.xyz);
    }
    return touches;
}

bool reaches(LightBlock light, uvec3 cluster) {
    if (cluster.z == kLightSlices) {
        return light.haloMeters > 0.0 && columnTouches(cluster.xy, vec4(light.relative, light.haloMeters));
    }
    const float viewMeters = -dot(frame.cameraBack, light.bounds.xyz);
    return sliceAt(viewMeters + light.bounds.w) >= cluster.z && sliceAt(viewMeters - light.bounds.w) <= cluster.z + 1 &&
           columnTouches(cluster.xy, light.bounds);
}

void main() {
    const uint index = gl_GlobalInvocationID.x / lightsHeader.wordsPerCluster;
    const uvec3 cluster =
        uvec3(index % kLightColumns, index / kLightColumns % kLightRows, index / (kLightColumns * kLightRows));
    const uint first = 32 * (gl_GlobalInvocationID.x % lightsHeader.wordsPerCluster);
    uint bits = 0;
    for (uint light = first; light < min(first + 32, lightsHeader.count); ++light) {
        bits |= uint(reaches(lights[light], cluster)) << (light - first);
    }
    lightBits[gl_GlobalInvocationID.x] = bits;
}
