// The frame's constants, at FRAME_BINDING, and the camera that they describe.
//
// Passes choose between uniforms' effects with mix(), not with a branch: lavapipe 22 can compile a shader that branches
// on uniforms alone all over again in every frame.
#ifndef FRAME_GLSL
#define FRAME_GLSL

#include "common/keys.glsl"
#include "sunfit/rows.glsl"
// After the fit's layout, which it uses.
#include "common/view_layout.glsl"

#ifdef HISTORY_BINDING
// The passes that keep the history are tiny and full of such branches, so they read the constants from storage.
layout(binding = FRAME_BINDING, std430) readonly buffer FrameBlock { Frame boundFrame; };
#else
layout(binding = FRAME_BINDING, std140) uniform FrameBlock { Frame boundFrame; };
#endif
#if defined(SUNFIT_WEB) && !defined(SUNFIT_IN_RUNS)
#define frame boundFrame
#else
// Read before any branch: within one, lavapipe loads a uniform for each thread. Other compilers see through the copy.
Frame frame = boundFrame;
#endif

// 0 for the background, and for anything that is not a depth.
float nearnessOf(float depth) {
    float nearness = frame.camera.nearnessFromDepth.x + frame.camera.nearnessFromDepth.y * depth;
    bool valid = floatBitsToUint(depth) <= floatBitsToUint(1.0) && nearness > frame.camera.leastNearness;
    return valid ? nearness : 0.0;
}

vec3 positionAt(vec2 pixel, float nearness) {
    vec4 position = frame.camera.positionFromPixel[0] * pixel.x + frame.camera.positionFromPixel[1] * pixel.y +
                    frame.camera.positionFromPixel[3] + frame.camera.positionFromPixel[2] * nearness;
    return position.xyz / position.w;
}

float distanceOf(vec3 position) { return sunfitApply(frame.lookup.viewDistance, position); }
float distanceAt(float nearness) { return distanceOf(positionAt(0.5 * vec2(frame.camera.viewport.zw), nearness)); }
float pixelWidthAt(float viewDistance) { return frame.lookup.pixelWidth.x + frame.lookup.pixelWidth.y * viewDistance; }

float metersPerNearnessAt(float viewDistance) {
    return frame.camera.metersPerNearness.x + frame.camera.metersPerNearness.y * viewDistance * viewDistance;
}

float distanceErrorAt(float viewDistance) {
    return dot(frame.lookup.distanceError.xyz, vec3(1.0, viewDistance, viewDistance * viewDistance));
}

// The scale on which depth is sliced: even steps cover like shares of a perspective picture.
float sliceScaleOf(float viewDistance) { return mix(viewDistance, log2(viewDistance), frame.camera.perspective != 0u); }

// Away from the camera; not of unit length.
vec3 rayThrough(vec3 position) {
    return mix(frame.lookup.viewDistance.xyz, position - frame.camera.eye.xyz, bvec3(frame.camera.perspective != 0u));
}

// The unit normal, on the camera's side, of the plane on which nearness grows by `gradient` for each pixel.
vec3 normalOfPlane(vec2 pixel, float nearness, vec2 gradient) {
    vec3 position = positionAt(pixel, nearness);
    vec4 alongX = frame.camera.positionFromPixel[0] + frame.camera.positionFromPixel[2] * gradient.x;
    vec4 alongY = frame.camera.positionFromPixel[1] + frame.camera.positionFromPixel[2] * gradient.y;
    vec3 normal = cross(normalize(alongX.xyz - position * alongX.w), normalize(alongY.xyz - position * alongY.w));

    return normal * inversesqrt(max(dot(normal, normal), 1e-30)) *
           (dot(normal, rayThrough(position)) > 0.0 ? -1.0 : 1.0);
}

vec3 normalOfTexel(vec4 texel) { return frame.camera.normalFromTexel.x + frame.camera.normalFromTexel.y * texel.xyz; }

#endif
