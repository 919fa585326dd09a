// Adds each chunk of each placement to its draw, in the cascades that sunfit says it can shade.
#version 450
#extension GL_GOOGLE_include_directive : require
#define SUNFIT_TILES_BINDING 1
#include "host_layout.h"
#include "sunfit/cull.glsl"

layout(local_size_x = 64) in;

layout(binding = 2, std430) readonly buffer Items { HostItem items[]; };
layout(binding = 3, std430) buffer Draws { HostDraw draws[]; };
layout(binding = 4, std430) writeonly buffer Instances { vec4 instanceRows[][3]; };
layout(binding = 5, std430) buffer Counter { uint triangles; };
layout(binding = 6) uniform Sizes { uint drawsPerCascade; };

void main() {
    if (gl_GlobalInvocationID.x >= items.length()) return;
    const HostItem item = items[gl_GlobalInvocationID.x];
    for (uint shaded = sunfitCascadesShadedBy(item.center, item.halfSize); shaded != 0; shaded &= shaded - 1) {
        const uint draw = uint(findLSB(shaded)) * drawsPerCascade + item.draw;
        instanceRows[draws[draw].firstInstance + atomicAdd(draws[draw].instanceCount, 1)] = item.rows;
        atomicAdd(triangles, draws[draw].indexCount / 3);
    }
}
