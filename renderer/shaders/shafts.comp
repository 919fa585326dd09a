// Marches one view ray a thread through a sun's maps, and writes the slices that fog.glsl describes.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
// After the frame, which it reads.
#include "fog.glsl"

#define SUNFIT_FIRST_BINDING 2
#include "sunfit/lookup.glsl"

layout(local_size_x = kScreenGroupSide, local_size_y = kScreenGroupSide) in;
layout(constant_id = 0) const uint kSun = 0;

layout(binding = 1, r8) uniform writeonly image2DArray shafts;

void main() {
    const ivec2 column = ivec2(gl_GlobalInvocationID.xy);
    const ivec2 columns = imageSize(shafts).xy;
    if (any(greaterThanEqual(column, columns))) return;
    const vec4 point = frame.relativeFromClip * vec4((vec2(column) + 0.5) / vec2(columns) * 2.0 - 1.0, 0.5, 1);
    const vec3 onRay = point.xyz / point.w;
    const vec3 direction = -towardCameraFrom(onRay);
    const vec3 origin = onRay - direction * metersAlongRay(onRay);
    const float wholeOpacity = fogOpacityOver(frame.shaftMeters);
    // A picture's samples fall between each other's steps.
    const float offset = (float(frame.sampleIndex) + ditherAt(vec2(column))) / float(frame.sampleCount);

    vec2 litAndAll = vec2(0);
    for (uint step = 0; step < kShaftSlices; ++step) {
        const float meters = fogMetersAt(wholeOpacity * opacityShareAt(float(step) + offset));
        // A step's opacity grows with its number.
        litAndAll += (float(step) + 0.5) * vec2(sunfitVisibilityInAir(origin + direction * meters), 1);
        imageStore(shafts, ivec3(column, kSun * kShaftSlices + step), vec4(litAndAll.x / litAndAll.y));
    }
}
