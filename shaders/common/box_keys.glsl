// A box in space as six keys, and the union of a group's boxes.
#ifndef BOX_KEYS_GLSL
#define BOX_KEYS_GLSL

#include "common/keys.glsl"

shared uint groupBoxKeys[6];

// All threads call this together; the first six get one key each, the rest zero.
uint keyOfGroupBox(vec3 low, vec3 high) {
    uint thread = gl_LocalInvocationIndex;
    if (thread < 6u) groupBoxKeys[thread] = 0u;
    barrier();
    for (uint axis = 0u; low.x <= high.x && axis < 3u; ++axis) {
        atomicMax(groupBoxKeys[axis], keyOf(-low[axis]));
        atomicMax(groupBoxKeys[axis + 3u], keyOf(high[axis]));
    }
    barrier();
    return thread < 6u ? groupBoxKeys[thread] : 0u;
}

#endif
