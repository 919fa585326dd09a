#version 450
// Eight threads test one short range of samples against one triangle.
#extension GL_GOOGLE_include_directive : require

#define TARGET_BINDING 10
#include "common/trace.glsl"

layout(local_size_x = 8, local_size_y = 16) in;

layout(binding = 8, std430) readonly buffer TriangleBlock { LargeTriangle largeTriangles[]; };
layout(binding = 9, std430) readonly buffer RangeBlock { SampleRange ranges[]; };

void main() {
    uint index = linearGroup() * kRangesPerGroup + gl_LocalInvocationID.y;
    if (index >= min(lists.rangeGroups.count, tracing.rangeCapacity)) return;
    SampleRange range = ranges[index];
    traceSamples(tracerOf(largeTriangles[range.triangleAndLast / kRangeSamples]),
                 range.first + uvec2(gl_LocalInvocationID.x, range.triangleAndLast % kRangeSamples + 1u),
                 gl_WorkGroupSize.x);
}
