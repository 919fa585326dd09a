#version 450
// The only pass of the analysis that reads every pixel. Each block of pixels becomes two ranges of nearness that hold
// its receivers, and each region of blocks a summary. With SUBGROUPS the depth range is finished in this dispatch.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_control_flow_attributes : require
#ifdef SUBGROUPS
#extension GL_KHR_shader_subgroup_arithmetic : require
#endif

#define FRAME_BINDING 0
#include "common/pieces.glsl"
#include "common/region.glsl"

layout(constant_id = 0) const bool kHasNormals = false;

layout(binding = 1) uniform texture2D depthImage;
layout(binding = 2) uniform texture2D normalImage;
layout(binding = 3, rgba32f) uniform writeonly image2D blockImage;
layout(binding = 4, rgba32f) uniform writeonly image2D regionImage;
layout(binding = 5, std430) buffer StateBlock { FitState state; };
layout(binding = 6) uniform sampler pointSampler;

// Faces this far past edge-on still count, so that no lookup disagrees with the analysis.
const float kLeastCosine = -0.05;
// Shadows' edges gather where the geometry has edges.
const float kRoughWeight = 4.0;

float nearness[16];

// How far the block is from the plane through three of its corners, in nearness.
float roughness(out vec2 gradient) {
    gradient = (vec2(nearness[3], nearness[12]) - nearness[0]) / 3.0;
    float worst = 0.0;
    [[unroll]] for (uint i = 0u; i < 16u; ++i) {
        worst = max(worst, abs(nearness[i] - nearness[0] - dot(gradient, vec2(i % 4u, i / 4u))));
    }
    return worst;
}

// The nearer receivers' range, then the farther ones', so that a silhouette claims none of the space behind it.
vec4 rangesOfReceivers(out vec2 counts) {
    float least = 2.0;
    float most = 0.0;
    [[unroll]] for (uint i = 0u; i < 16u; ++i) {
        least = min(least, nearness[i] > 0.0 ? nearness[i] : 2.0);
        most = max(most, nearness[i]);
    }
    float middle = 0.5 * (least + most);
    vec4 ranges = vec4(most, most, least, least);
    counts = vec2(0.0);
    [[unroll]] for (uint i = 0u; i < 16u; ++i) {
        bool near = nearness[i] >= middle;
        bool far = !near && nearness[i] > 0.0;
        ranges.y = near ? min(ranges.y, nearness[i]) : ranges.y;
        ranges.z = far ? max(ranges.z, nearness[i]) : ranges.z;
        counts += vec2(near, far);
    }
    return most > 0.0 ? ranges : vec4(0.0);
}

vec4 storedBlock(vec2 center, vec4 ranges) {
    if (ranges.x == 0.0) return ranges;
    // Only length across the sun's rays makes a piece cover more of the map.
    vec3 across[4];
    vec2 longest;
    [[unroll]] for (uint i = 0u; i < 4u; ++i) {
        vec3 position = positionAt(center, ranges[i]);
        across[i] = cross(position, frame.lookup.towardSun.xyz);
        if (i % 2u == 0u) longest[i / 2u] = kLongestPiecePixels * pixelWidthAt(distanceOf(position));
    }
    if (distance(across[0], across[3]) < longest.x) return vec4(ranges.xw, 0.0, 0.0);
    if (distance(across[0], across[1]) < longest.x && distance(across[2], across[3]) < longest.y) return ranges;
    uint receivers = 0u;
    [[unroll]] for (uint i = 0u; i < 16u; ++i) receivers |= nearness[i] > 0.0 ? 1u << i : 0u;
    return vec4(kScattered, float(receivers), 0.0, 0.0);
}

vec2 weightOf(float count, float nearnessOfRange) {
    float viewDistance = distanceAt(min(nearnessOfRange, frame.nearestFitted));
    return count * (nearnessOfRange > frame.nearestFitted ? 1e-4 : 1.0) *
           pow(pixelWidthAt(viewDistance), -kDetailExponent) * vec2(1.0, sliceScaleOf(viewDistance));
}

// Returns the greatest nearness.
float readBlock(uvec2 corner) {
    vec2 perPixel = 1.0 / vec2(textureSize(depthImage, 0));
    float nearest = 0.0;
    [[unroll]] for (uint quad = 0u; quad < 4u; ++quad) {
        uvec2 first = 2u * uvec2(quad % 2u, quad / 2u);
        vec4 depths = textureGather(sampler2D(depthImage, pointSampler),
                                    vec2(frame.camera.viewport.xy + corner + first + 1u) * perPixel, 0)
                          .wzxy;
        [[unroll]] for (uint i = 0u; i < 4u; ++i) {
            uvec2 place = first + uvec2(i % 2u, i / 2u);
            float value = mix(0.0, nearnessOf(depths[i]), all(lessThan(corner + place, frame.camera.viewport.zw)));
            nearness[4u * place.y + place.x] = value;
            nearest = max(nearest, value);
        }
    }
    return nearest;
}

// A bit for each pixel of the block that faces away from the sun.
uint averted(uvec2 corner) {
    uint bits = 0u;
    [[unroll]] for (uint i = 0u; i < 16u; ++i) {
        uvec2 pixel = min(corner + uvec2(i % 4u, i / 4u), frame.camera.viewport.zw - 1u) + frame.camera.viewport.xy;
        vec3 normal = normalOfTexel(texelFetch(normalImage, ivec2(pixel), 0));
        bits |= uint(dot(normal, frame.lookup.towardSun.xyz) < kLeastCosine) << i;
    }
    return bits;
}

// Stores the block that has been read, and returns its summary.
vec4 analyseBlock(uvec2 block, float nearest) {
    uvec2 corner = block * kBlockPixels;
    vec2 gradient;
    float viewDistance = distanceAt(max(nearest, frame.camera.leastNearness));
    float roughMeters = roughness(gradient) * metersPerNearnessAt(viewDistance);
    float pixelWidth = pixelWidthAt(viewDistance);
    float error = distanceErrorAt(viewDistance);
    // Only of a block that is one plane does depth tell which way it faces. To keep a pixel is always safe.
    bool planar = roughMeters + error < 0.03 * pixelWidth;
    float cosine = dot(normalOfPlane(vec2(corner) + 0.5, nearness[0], gradient), frame.lookup.towardSun.xyz);
    uint dropped = planar && cosine < 2.0 * kLeastCosine ? 0xFFFFu : 0u;
    if (kHasNormals) dropped = nearest == 0.0 || (planar && cosine > 0.0) ? 0u : averted(corner);
    dropped &= frame.coverBackFaces - 1u;
    [[unroll]] for (uint i = 0u; i < 16u; ++i) nearness[i] = (dropped >> i & 1u) != 0u ? 0.0 : nearness[i];

    vec2 counts;
    vec4 ranges = rangesOfReceivers(counts);

    imageStore(blockImage, ivec2(block), storedBlock(vec2(corner) + 2.0, ranges));

    vec4 summary = kEmptySummary;
    if (ranges.x > 0.0) {
        counts *= roughMeters > 0.5 * pixelWidth + 2.0 * error ? kRoughWeight : 1.0;
        // What is too near to steer the fit leaves the range alone, but its block must not look empty.
        vec4 fitted = mix(ranges, vec4(1e-30), greaterThan(ranges, vec4(frame.nearestFitted)));
        summary = vec4(min(ranges.w, frame.nearestFitted), max(max(fitted.x, fitted.y), max(fitted.z, fitted.w)),
                       weightOf(counts.x, ranges.y) + weightOf(counts.y, ranges.z));
    }
    return summary;
}

#ifdef SUNFIT_IN_RUNS
#include "runs/analyse.glsl"
#else
layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    vec4 summary = analyseBlock(gl_GlobalInvocationID.xy, readBlock(gl_GlobalInvocationID.xy * kBlockPixels));
#ifdef SUNFIT_WEBGL2
    // With no group to sum them up, each block keeps its summary for gather/reduce_summaries.comp.
    imageStore(regionImage, ivec2(gl_GlobalInvocationID.xy), summary);
#else
    summary = summaryOfGroup(summary);
    if (gl_LocalInvocationIndex != 0u) return;
    imageStore(regionImage, ivec2(gl_WorkGroupID.xy), summary);
#endif
#ifdef SUBGROUPS
    RAISE_NEARNESS(state, summary);
#endif
}
#endif
