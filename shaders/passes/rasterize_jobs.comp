#version 450
// Rasterises the large triangles, a band of rows in each job.
#extension GL_GOOGLE_include_directive : require

#define WORD_MAP_BINDING 10
#include "common/batch.glsl"
#include "common/rasterize.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

layout(binding = 8, std430) readonly buffer TriangleBlock { LargeTriangle largeTriangles[]; };
layout(binding = 9, std430) readonly buffer JobBlock { uint jobs[]; };

void main() {
    uint job = linearGroup() * kJobsPerGroup + gl_LocalInvocationID.y;
    if (job >= lists.jobsListed) return;
    LargeTriangle triangle = largeTriangles[jobs[job]];
    ivec4 texels = texelsUnder(triangle.a.xy, triangle.b.xy, triangle.c.xy, sunfit.lookup.resolution);
    uint threads = threadsPerRow(triangle.a.xy, triangle.b.xy, triangle.c.xy, texels);
    int rows = int(rowsPerJob(threads));
    int firstRow = texels.y + int(job - triangle.cascadeAndJob / kSunfitMaxCascades) * rows;
    uint lane = gl_LocalInvocationID.x;
    rasterize(triangle, texels, ivec2(firstRow + int(lane / threads), min(firstRow + rows, texels.w)),
              ivec2(threads, kJobThreads / threads), int(lane % threads));
}
