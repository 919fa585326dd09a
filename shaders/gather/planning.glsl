// What every kernel of the planner binds: the bindings of ../passes/plan.comp, then its own. Each step of that kernel
// between two barriers is a kernel here, and each atomic a loop over the points.
#ifndef GATHER_PLANNING_GLSL
#define GATHER_PLANNING_GLSL

#include "common/plan_boxes.glsl"
#include "common/plan_choice.glsl"
#include "common/plan_splits.glsl"
// After the layouts that it uses.
#include "gather/layout.glsl"

#ifndef WRITES_POINTS
// Position and weight: a column for each cell, the nearer point first.
layout(binding = 7) uniform texture2D pointImage;
#endif
layout(binding = 8, std430) buffer SurveyBlock { Survey survey; };
layout(binding = 9, std430) buffer PlacedBlock { PlacedPoint placedPoints[]; };
layout(binding = 10, std430) buffer PartBlock { Part allParts[]; };
layout(binding = 11, std430) buffer BoxBlock { PlannedBox allBoxes[]; };

const uint kPoints = kMaxCells * kPointsPerThread;

bool isDrawnUp(uint candidate) { return isDrawnUp(candidate, survey.distances, survey.surveyed != 0u); }
mat3 toLightOf(uint candidate) { return lightFromWorld(acrossOf(candidate, survey.angle)); }

#ifndef WRITES_POINTS
Point pointInCell(uint cell, uint which) {
    vec4 stored = texelFetch(pointImage, ivec2(cell, which), 0);
    return Point(stored.xyz, vec3(0.0, 0.0, sliceScaleOf(distanceOf(stored.xyz))), stored.w, 0u, vec2(0.0));
}

Point pointNumbered(uint number, mat3 toLight) {
    uint which = number % kPointsPerThread;
    if (kCovers && which == 2u) return pointOfCover(number / kPointsPerThread, toLight, survey.totalWeight > 0.0);
    Point point = pointInCell(number / kPointsPerThread, which);
    point.weight = shareOf(point.weight, survey.totalWeight);
    return point;
}
#endif

uvec3 binsIn(uint boxAndBins) { return uvec3(boxAndBins) >> uvec3(3u, 8u, 13u) & (kBins - 1u); }

// Without its position and its depth.
Point placedPoint(uint candidate, uint number, out uvec3 bins) {
    uint index = candidate * kMostPoints + number;
    PlacedPoint placed = placedPoints[index];
    bins = binsIn(placed.boxAndBins);
    return Point(vec3(0.0), vec3(placed.place, 0.0), placed.weight, placed.boxAndBins & 7u,
                 kCovers || kPenumbras ? placedPoints[index].halfSize : vec2(0.0));
}

Point placedPoint(uint candidate, uint number) {
    uvec3 bins;
    return placedPoint(candidate, number, bins);
}

void loadParts(uint candidate) { FOR_CASCADES(name) parts[name] = allParts[candidate * kSunfitMaxCascades + name]; }
void loadBoxes(uint candidate) { FOR_CASCADES(box) boxes[box] = allBoxes[candidate * kSunfitMaxCascades + box]; }

#endif
