// One page of geometry, at PAGE_BINDING. Define PAGE_WRITABLE to change it.
#ifndef PAGE_GLSL
#define PAGE_GLSL

#include "common/casters.glsl"

#ifdef PAGE_WRITABLE
layout(binding = PAGE_BINDING, std430) buffer PageBlock { uint words[]; };

void storeVec3(uint offset, vec3 value) {
    for (uint i = 0u; i < 3u; ++i) words[offset + i] = floatBitsToUint(value[i]);
}
#else
layout(binding = PAGE_BINDING, std430) readonly buffer PageBlock { uint words[]; };
#endif

uvec2 loadUvec2(uint offset) { return uvec2(words[offset], words[offset + 1u]); }
uvec3 loadUvec3(uint offset) { return uvec3(words[offset], words[offset + 1u], words[offset + 2u]); }
vec2 loadVec2(uint offset) { return uintBitsToFloat(loadUvec2(offset)); }
vec3 loadVec3(uint offset) { return uintBitsToFloat(loadUvec3(offset)); }

Cluster loadCluster(uint clusters, uint index) {
    uint offset = clusters + index * kClusterWords;
    return Cluster(loadVec3(offset), words[offset + 3u], loadVec3(offset + 4u), words[offset + 7u] & kCountBits);
}

float largestAreaIn(uint clusters, uint index) { return uintBitsToFloat(words[clusters + index * kClusterWords + 7u]); }

#endif
