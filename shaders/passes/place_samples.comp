#version 450
// The exact filter's first pass: lifts each pixel's sample off its surface, and counts it in its cell.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 16, local_size_y = 4) in;
layout(constant_id = 0) const bool kHasNormals = false;
layout(constant_id = 1) const bool kHostCasters = false;
layout(constant_id = 2) const uint kCascades = 4u;
layout(constant_id = 3) const bool kOffCenter = false;

// Of the maps, only the host's casters are wanted here, and they have the depth map to themselves.
#define SUNFIT_MAPS kSunfitDepthMap
#define SUNFIT_FILTER_RADIUS 2u
#define SUNFIT_CASCADE_COUNT kCascades
#define SUNFIT_UNROLL [[unroll]]
#define SUNFIT_READ_FIT_FIRST
#define FRAME_BINDING 4
#define SAMPLES_BINDING 7
#include "common/samples.glsl"
#include "common/surfaces.glsl"
#include "sunfit/lookup.glsl"

layout(binding = 11, std430) buffer CountBlock { uint cellCounts[]; };
// As `samples`, but by pixel, and ending in the place within the cell * kSunfitMaxCascades + the cascade.
layout(binding = 12, std430) writeonly buffer UnsortedBlock { uvec4 unsorted[]; };

// From the pixel's centre to the sub-sample, along the surface's plane.
vec3 offsetOnPlane(Surface surface, vec2 pixel, float nearness) {
    vec3 beside = positionAt(pixel + tracing.subsample, nearness);
    vec3 ray = rayThrough(beside);
    vec3 offset = beside - surface.position;
    offset -= ray * dot(offset, surface.normal) / min(dot(ray, surface.normal), -1e-3 * length(ray));
    offset *= min(1.0, kLongestSubsamplePixels * pixelWidthAt(distanceOf(beside)) / max(length(offset), 1e-30));
    // The plane may run into a neighbouring face. Moving toward the sun clears that, and moves no shadow.
    return offset + frame.lookup.towardSun.xyz * (2.0 * length(offset));
}

// Texel X, texel Y, depth and cascade; kSunfitMaxCascades for none.
vec4 placeOf(Surface surface, vec3 position) {
    // Toward the camera undoes the depth's error, and clears the other face of a crease, or a normal that is a
    // neighbour's.
    float viewDistance = distanceOf(position);
    float lift = dot(frame.lookup.lift, vec2(1.0, viewDistance));
    vec3 ray = rayThrough(position);
    position += surface.normal * lift - normalize(ray) * lift -
                ray * (distanceErrorAt(viewDistance) / dot(ray, frame.lookup.viewDistance.xyz));
    SunfitChoice choice = sunfitChoose(position, 0.0, 0u);
    if (choice.weight == 0.0) return vec4(kSunfitMaxCascades);

    // Texel coordinates are rounded too, which a steep surface turns into depth.
    float cosine = max(dot(surface.normal, frame.lookup.towardSun.xyz), 0.02);
    choice.place.z += choice.place.z * (1.0 / 2097152.0) + frame.lookup.resolution * (1.0 / 8388608.0) *
                                                               (choice.depthPerTexel.x + choice.depthPerTexel.y) /
                                                               cosine;
    return vec4(choice.place, choice.cascade);
}

void main() {
    uvec2 inBand = gl_GlobalInvocationID.xy;
    if (inBand.x >= frame.camera.viewport.z || inBand.y >= tracing.rowCount) return;
    ivec2 pixel = ivec2(inBand.x, inBand.y + tracing.firstRow);
    uint number = inBand.y * frame.camera.viewport.z + inBand.x;

    float light = 1.0;
    float strength = 0.0;
    uvec4 entry = uvec4(kAbsent);
    float nearness = nearnessAt(pixel);
    vec4 normalTexel = kHasNormals ? normalTexelAt(pixel) : vec4(0.0);
    if (nearness > 0.0) {
        Surface surface =
            kHasNormals ? surfaceWithNormal(pixel, nearness, normalTexel) : surfaceFromDepth(pixel, nearness);
        light = kHostCasters ? sunfitVisibilityWithin(surface.position, surface.normal, surface.normalError)
                             : float(dot(surface.normal, frame.lookup.towardSun.xyz) > 0.0);
        strength = sunfitStrength(surface.position);
        vec4 place = placeOf(
            surface, surface.position + (kOffCenter ? offsetOnPlane(surface, vec2(pixel) + 0.5, nearness) : vec3(0.0)));
        uint cascade = uint(place.w);
        if (light > 0.0 && cascade < kSunfitMaxCascades) {
            uint inCell = atomicAdd(cellCounts[cellIndex(cascade, cellAt(place.xy))], 1u);
            entry = uvec4(floatBitsToUint(place.xyz), inCell * kSunfitMaxCascades + cascade);
        }
    }
    unsorted[number] = entry;
    if (tracing.subsampleBit == 1u || !kOffCenter) shades[number] = packUnorm4x8(vec4(0.0, 0.0, light, strength));
}
