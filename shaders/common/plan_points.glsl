// The picture as weighted points: the nearest and the farthest receiver of each cell, sharing the cell's weight so that
// their mean depth is the cell's. Also all that the plan is told.
#ifndef PLAN_POINTS_GLSL
#define PLAN_POINTS_GLSL

layout(constant_id = 0) const uint kCascades = 4u;
layout(constant_id = 1) const bool kCovers = false;
layout(constant_id = 2) const bool kPenumbras = false;

#define FRAME_BINDING 0
#define HISTORY_BINDING 1
#define CASTER_BOX_BINDING 5
#include "common/history.glsl"
#include "common/portable.glsl"
#define MERGE_ONLY
#include "common/region.glsl"

layout(binding = 2) uniform texture2D regionImage;
layout(binding = 6, std430) readonly buffer CoverBlock { Cover covers[]; };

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

vec4 rectOf(Point point) { return point.keys.xyxy + vec4(-point.halfSize, point.halfSize); }

uint unitsOf(Point point) { return uint(max(point.weight, 0.0) * kWeightUnits); }

void loadCell(uint thread, out Point near, out Point far) {
    // Neighbouring threads take distant cells, so that their atomics fall into different bins.
    uint cell = (thread * 53u) % kMaxCells;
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
                // Not branches: SwiftShader takes minutes to compile nine pairs that each change half of a vector.
                bvec2 taken = bvec2(region.y > summary.y, all(bvec2(region.x <= summary.x, region.y > 0.0)));
                pixels = mix(pixels, center.xyxy, taken.xxyy);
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

Point pointOfCover(uint index, mat3 toLight, bool anyVisible) {
    Cover cover = covers[min(index, frame.coverCount - 1u)];
    float weight = index < frame.coverCount ? cover.center.w * (anyVisible ? kCoversShare : 1.0) : -1.0;
    vec2 halfSize = vec2(0.0);
    for (uint i = 0u; i < 3u; ++i) halfSize += abs((toLight * cover.edges[i].xyz).xy);
    float depthKey = sliceScaleOf(max(distanceOf(cover.center.xyz), frame.coverDistances.x));
    return Point(cover.center.xyz, vec3(0.0, 0.0, depthKey), weight, 0u, halfSize);
}

// A point's terms in the weighted sums of place and weight, and of the place's squares.
mat2x3 sumsOf(Point point) {
    vec2 place = (lightFromWorld(frame.cameraAcross.xyz) * point.position).xy;
    float weight = max(point.weight, 0.0);
    return mat2x3(weight * vec3(place, 1.0), weight * place.xyx * place.xyy);
}

float shareOf(float weight, float totalWeight) { return weight / (weight > 0.0 ? max(totalWeight, 1e-30) : 1.0); }

// From the frame's `cameraAcross` to the axis along which the points spread most.
float angleOfSpread(mat2x3 sums) {
    float total = max(sums[0].z, 1e-30);
    vec2 mean = sums[0].xy / total;
    vec3 spread = sums[1] / total - mean.xyx * mean.xyy;
    vec2 doubled = vec2(spread.x - spread.y, 2.0 * spread.z);
    return length(doubled) > 1e-4 * (sums[1].x + sums[1].y) / total ? 0.5 * atan(doubled.y, doubled.x) : 0.0;
}

// A candidate's X axis.
vec3 acrossOf(uint candidate, float spreadAngle) {
    vec3 across = frame.cameraAcross.xyz;
    float angle = spreadAngle + float(candidate) * radians(90.0) / float(kFreshCandidates);
    return candidate >= kFreshCandidates
               ? heldAcross()
               : normalize(across * cos(angle) + cross(frame.lookup.towardSun.xyz, across) * sin(angle));
}

void placeInPlane(inout Point point, mat3 toLight, float castersTop) {
    point.keys.xy = (toLight * point.position).xy;
    if (kPenumbras) point.halfSize += sunfitPenumbraMeters(frame.lookup, castersTop, point.position);
}

#endif
