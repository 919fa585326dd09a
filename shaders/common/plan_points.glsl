// The picture as weighted points, held in the registers of one group: the nearest and the farthest receiver of each
// cell, sharing the cell's weight so that their mean depth is the cell's.
#ifndef PLAN_POINTS_GLSL
#define PLAN_POINTS_GLSL

#include "common/boxes.glsl"
#define MERGE_ONLY
#include "common/region.glsl"

const uint kPlanThreads = kMaxCells;
// With volumes to cover, a third point stands for one of their pieces.
const uint kPointsPerThread = kCovers ? 3u : 2u;
// What those weigh beside the picture.
const float kCoversShare = 0.15;
const float kWeightUnits = 16777216.0;

struct Point {
    vec3 position;
    vec3 keys;     // Light X, light Y and slice scale: the axes that a split can use.
    float weight;  // A share of the whole; negative for no point.
    uint box;
    vec2 halfSize;  // In the light's plane.
};

Point points[3];

vec4 rectOf(Point point) { return point.keys.xyxy + vec4(-point.halfSize, point.halfSize); }

void loadCell(texture2D regionImage, uint cell, out Point near, out Point far) {
    uint cellsAcross = (frame.regions.x + frame.regionsPerCell.x - 1u) / frame.regionsPerCell.x;
    uvec2 first = uvec2(cell % cellsAcross, cell / cellsAcross) * frame.regionsPerCell;
    uvec2 end = min(first + frame.regionsPerCell, frame.regions);
    vec4 summary = kEmptySummary;
    vec4 pixels = vec4(0.0);
    // Nine regions at a time, so that their fetches are in flight together.
    for (uint top = first.y; top < end.y; top += 3u) {
        for (uint left = first.x; left < end.x; left += 3u) {
            [[unroll]] for (uint i = 0u; i < 9u; ++i) {
                uvec2 index = uvec2(left + i % 3u, top + i / 3u);
                vec4 region = mix(kEmptySummary, texelFetch(regionImage, ivec2(min(index, end - 1u)), 0),
                                  bvec4(all(lessThan(index, end))));
                uvec2 corner = index * kRegionPixels;
                vec2 center = 0.5 * vec2(corner + min(corner + kRegionPixels, frame.camera.viewport.zw));
                if (region.y > summary.y) pixels.xy = center;
                if (region.x <= summary.x && region.y > 0.0) pixels.zw = center;
                summary = merged(summary, region);
            }
        }
    }
    near = Point(vec3(0.0), vec3(0.0), -1.0, 0u, vec2(0.0));
    far = near;
    if (summary.y == 0.0) return;
    near.position = positionAt(pixels.xy, max(summary.y, summary.x));
    far.position = positionAt(pixels.zw, summary.x);
    near.keys.z = sliceScaleOf(distanceOf(near.position));
    far.keys.z = sliceScaleOf(distanceOf(far.position));
    float span = far.keys.z - near.keys.z;
    float farShare = span > 1e-3 ? clamp((summary.w / summary.z - near.keys.z) / span, 0.0, 1.0) : 0.5;
    near.weight = summary.z * (1.0 - farShare);
    far.weight = summary.z * farShare;
}

void loadPoints(texture2D regionImage) {
    // Neighbouring threads take distant cells, so that their atomics fall into different bins.
    loadCell(regionImage, (gl_LocalInvocationIndex * 53u) % kPlanThreads, points[0], points[1]);
}

Point pointOfCover(Cover cover, mat3 toLight, bool anyVisible) {
    vec2 halfSize = vec2(0.0);
    for (uint i = 0u; i < 3u; ++i) halfSize += abs((toLight * cover.edges[i].xyz).xy);
    float depthKey = sliceScaleOf(max(distanceOf(cover.center.xyz), frame.coverDistances.x));
    return Point(cover.center.xyz, vec3(0.0, 0.0, depthKey), cover.center.w * (anyVisible ? kCoversShare : 1.0), 0u,
                 halfSize);
}

// Two vec3 each, without their padding, so that the plan keeps within 16 KiB.
shared mat3x2 partialSums[kPlanThreads];

// Every thread gets both sums over the group.
void sumOverGroup(inout vec3 a, inout vec3 b) {
    uint thread = gl_LocalInvocationIndex;
    mat3x2 sums = transpose(mat2x3(a, b));
    partialSums[thread] = sums;
    for (uint stride = kPlanThreads / 4u; stride > 0u; stride /= 4u) {
        barrier();
        if (thread < stride) {
            for (uint part = 1u; part < 4u; ++part) sums += partialSums[thread + part * stride];
            partialSums[thread] = sums;
        }
    }
    barrier();
    mat2x3 total = transpose(partialSums[0]);
    a = total[0];
    b = total[1];
}

// Turns the weights into shares, and returns the angle from `across` of the axis along which the points spread most.
float weighPoints(vec3 across, out bool anyVisible) {
    mat3 toLight = lightFromWorld(across);
    vec3 sums = vec3(0.0);
    vec3 squares = vec3(0.0);
    for (uint i = 0u; i < 2u; ++i) {
        vec2 place = (toLight * points[i].position).xy;
        float weight = max(points[i].weight, 0.0);
        sums += weight * vec3(place, 1.0);
        squares += weight * place.xyx * place.xyy;
    }
    sumOverGroup(sums, squares);
    anyVisible = sums.z > 0.0;
    float total = max(sums.z, 1e-30);
    for (uint i = 0u; i < 2u; ++i) points[i].weight /= points[i].weight > 0.0 ? total : 1.0;
    vec2 mean = sums.xy / total;
    vec3 spread = squares / total - mean.xyx * mean.xyy;
    vec2 doubled = vec2(spread.x - spread.y, 2.0 * spread.z);
    return length(doubled) > 1e-4 * (squares.x + squares.y) / total ? 0.5 * atan(doubled.y, doubled.x) : 0.0;
}

#endif
