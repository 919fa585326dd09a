#version 450
// Rasterises the large triangles, a band of rows in each job.
#extension GL_GOOGLE_include_directive : require

#define TARGET_BINDING 10
#include "common/rasterize.glsl"

layout(local_size_x = 8, local_size_y = 16) in;

layout(binding = 8, std430) readonly buffer TriangleBlock { LargeTriangle largeTriangles[]; };
layout(binding = 9, std430) readonly buffer JobBlock { uint jobs[]; };

void main() {
    uint job = linearGroup() * kJobsPerGroup + gl_LocalInvocationID.y;
    if (job >= min(lists.jobGroups.count, batch.jobCapacity) || jobs[job] == kAbsent) return;
    LargeTriangle triangle = largeTriangles[jobs[job]];
    ivec4 texels = texelsUnder(triangle.a.xy, triangle.b.xy, triangle.c.xy, sunfit.lookup.resolution);
    uint threads = threadsPerRow(triangle.a.xy, triangle.b.xy, triangle.c.xy, texels);
    uint thread = (job - triangle.cascadeAndJob / kSunfitMaxCascades) * kJobThreads + gl_LocalInvocationID.x;
    int band = bandsOf(texels).x + int(thread >> findMSB(threads));
    rasterize(triangle, texels, ivec2(band, min(band + 1, bandsOf(texels).y)), ivec2(threads, 1),
              int(thread & (threads - 1u)));
}
