// A mesh's triangle in texel coordinates.
#ifndef TRIANGLES_GLSL
#define TRIANGLES_GLSL

#include "common/batch.glsl"
#include "common/scan.glsl"

vec3 placeCorner(Placement placement, uint offset, bool snapped) {
    vec3 place = placeVertex(placement, loadVec3(offset));
    return snapped ? snapVertex(place, sunfit.lookup.snapError) : place;
}

LargeTriangle placeTriangle(Instance instance, Placement placement, uint cascade, uint indices, bool snapped) {
    uvec3 corners = instance.positions + 3u * loadUvec3(indices);
    return LargeTriangle(placeCorner(placement, corners.x, snapped), cascade,
                         placeCorner(placement, corners.y, snapped), indices,
                         placeCorner(placement, corners.z, snapped), instance.alphaTest);
}

// Finite, and with an area.
bool isDrawable(LargeTriangle triangle) {
    return isFinite(abs(triangle.a) + abs(triangle.b) + abs(triangle.c)) &&
           doubledArea(triangle.a.xy, triangle.b.xy, triangle.c.xy) != 0.0;
}

// The thread's own of a surviving cluster; threads past the last repeat it.
LargeTriangle placeSurviving(Survivor survivor, Instance instance, bool snapped) {
    uint cascade = survivor.placement % kSunfitMaxCascades;
    uint number = min(gl_LocalInvocationIndex, (survivor.triangleCount & kCountBits) - 1u);
    return placeTriangle(instance, placementOf(instance, cascade), cascade, survivor.indices + 3u * number, snapped);
}

bool risesAboveFloor(LargeTriangle triangle) {
    vec4 rect = rectAround(triangle.a.xy, triangle.b.xy, triangle.c.xy);
    float highest = max(max(triangle.a.z, triangle.b.z), triangle.c.z);
    return sunfitRisesAboveFloor(triangle.cascadeAndJob, rect.xy, rect.zw, highest, 1u);
}

#endif
