// A mesh's triangle in texel coordinates.
#ifndef TRIANGLES_GLSL
#define TRIANGLES_GLSL

#include "common/page.glsl"
#include "common/placement.glsl"
#include "common/scan.glsl"
#include "sunfit/bindings.glsl"

LargeTriangle placeTriangle(Instance instance, Placement placement, uint cascade, uint indices) {
    uvec3 corners = instance.positions + 3u * loadUvec3(indices);
    float snap = sunfit.lookup.snapError;
    return LargeTriangle(placeVertex(placement, loadVec3(corners.x), snap), cascade,
                         placeVertex(placement, loadVec3(corners.y), snap), indices,
                         placeVertex(placement, loadVec3(corners.z), snap), instance.alphaTest);
}

// The texel centres in its box; none if it has no area or is not finite.
ivec4 texelsOf(LargeTriangle triangle, float resolution) {
    bool drawable = isFinite(abs(triangle.a) + abs(triangle.b) + abs(triangle.c)) &&
                    doubledArea(triangle.a.xy, triangle.b.xy, triangle.c.xy) != 0.0;
    ivec4 texels = texelsUnder(triangle.a.xy, triangle.b.xy, triangle.c.xy, resolution);
    return drawable && all(lessThan(texels.xy, texels.zw)) ? texels : ivec4(0);
}

#endif
