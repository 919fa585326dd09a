// Marches one view ray a thread through a sun's maps, and writes the slices that fog.glsl describes. With STEPS, for
// WebGL2, a thread writes one layer, of plain visibilities, which shaft_sums.comp adds up.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
// After the frame, which it reads.
#include "fog.glsl"

#define SUNFIT_FIRST_BINDING 2
#include "sunfit/lookup.glsl"

layout(local_size_x = kScreenGroupSide, local_size_y = kScreenGroupSide) in;
layout(constant_id = 0) const uint kSun = 0;

layout(binding = 1, rgba8) uniform writeonly image2DArray shafts;

void main() {
    const ivec2 column = ivec2(gl_GlobalInvocationID.xy);
    const ivec2 columns = frame.shaftColumns;
    if (any(greaterThanEqual(column, columns))) return;
    const vec4 point = frame.relativeFromClip * vec4((vec2(column) + 0.5) / vec2(columns) * 2.0 - 1.0, 0.5, 1);
    const vec3 onRay = point.xyz / point.w;
    const vec3 direction = -towardCameraFrom(onRay);
    const vec3 origin = onRay - direction * metersAlongRay(onRay);
    const float wholeOpacity = fogOpacityOver(frame.shaftMeters);
    // A picture's samples fall between each other's steps.
    const float offset = (float(frame.sampleIndex) + ditherAt(vec2(column))) / float(frame.sampleCount);

#ifdef STEPS
    const uint firstLayer = gl_GlobalInvocationID.z;
    const uint endLayer = firstLayer + 1;
#else
    const uint firstLayer = 0;
    const uint endLayer = kShaftLayers;
#endif
    float litSoFar = 0.0;
    vec4 visibilities = vec4(0);
    for (uint step = 4 * firstLayer; step < 4 * endLayer; ++step) {
        const float meters = fogMetersAt(wholeOpacity * opacityShareAt(float(step) + offset));
        visibilities = vec4(visibilities.yzw, sunfitVisibilityInAir(origin + direction * meters));
#ifndef STEPS
        if (step % 4 != 3) continue;
        imageStore(shafts, ivec3(column, kSun * kShaftLayers + step / 4),
                   litSharesIn(step / 4, visibilities, litSoFar));
#endif
    }
#ifdef STEPS
    imageStore(shafts, ivec3(column, firstLayer), visibilities);
#endif
}
