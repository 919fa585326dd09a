#version 450
// The screen-space mask: one lookup for each pixel of the depth buffer.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require

layout(constant_id = 0) const bool kHasNormals = false;
layout(constant_id = 1) const uint kFilterRadius = 2u;
layout(constant_id = 2) const uint kMaps = 3u;
layout(constant_id = 3) const uint kCascades = 4u;
layout(constant_id = 4) const bool kOnCpu = false;
layout(constant_id = 5) const uint kSoftFilter = 0u;

#define SUNFIT_FILTER_RADIUS kFilterRadius
#define SUNFIT_SKIP_BY_LOOPS kOnCpu
#define SUNFIT_SOFT_FILTER kSoftFilter
#define SUNFIT_SOFT_MAP_BINDING 8
#define SUNFIT_MAPS kMaps
#define SUNFIT_FOR_CASCADES FOR_CASCADES
#define SUNFIT_READ_FIT_FIRST
#define FRAME_BINDING 4
#include "common/portable.glsl"
#include "common/surfaces.glsl"
#include "sunfit/soft.glsl"

layout(binding = 7, r8) uniform writeonly image2D mask;

float visibilityAt(ivec2 pixel, float nearness, vec4 normalTexel) {
    Surface surface = kHasNormals ? surfaceWithNormal(pixel, nearness, normalTexel) : surfaceFromDepth(pixel, nearness);
    return sunfitSoftVisibilityWithin(surface.position, surface.normal, surface.normalError);
}

#ifdef SUNFIT_IN_RUNS
#include "runs/resolve.glsl"
#else
layout(local_size_x = 16, local_size_y = 8) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(uvec2(pixel), frame.camera.viewport.zw))) return;
    float visibility = 1.0;
    float nearness = nearnessAt(pixel);
    vec4 normalTexel = kHasNormals ? normalTexelAt(pixel) : vec4(0.0);
    if (nearness > 0.0) visibility = visibilityAt(pixel, nearness, normalTexel);
    imageStore(mask, pixel + ivec2(frame.camera.viewport.xy), vec4(visibility));
}
#endif
