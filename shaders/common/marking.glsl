// Follows a receiver through the cascades that its lookups will read.
#ifndef MARKING_GLSL
#define MARKING_GLSL

#define SUNFIT_READ_FIT_FIRST
#include "common/pieces.glsl"
#include "common/portable.glsl"
#include "sunfit/bindings.glsl"

layout(constant_id = 0) const uint kCascades = 4u;
layout(constant_id = 1) const uint kSoftFilter = 0u;

// The kernel's own. `which` is a component of TileStates::extents.
void markTiles(uint cascade, mat2x3 around);
void raiseExtent(uint cascade, uint which, float value);

void markPiece(Piece piece) {
    float reach = frame.lookup.reachTexels;
    float penumbra = kSoftFilter == kSunfitPenumbras ? penumbraOf(piece, sunfit.castersTop) : 0.0;
    uint next = 0u;
    // As in the lookup, the finest cascade is chosen first and worked on after.
    do {
        uint chosen = kCascades;
        mat2x3 around = mat2x3(0.0);
        vec2 margin = vec2(0.0);
        FOR_CASCADES(index) {
            SunfitCascade cascade = sunfit.cascades[index];
            vec3 unitsPerMeter = vec3(1.0 / cascade.metersPerTexel, cascade.depthPerMeter);
            mat2x3 box = boxAround(piece, mat3(cascade.texelX.xyz, cascade.texelY.xyz, cascade.depth.xyz),
                                   vec3(cascade.texelX.w, cascade.texelY.w, cascade.depth.w), unitsPerMeter);
            bool read = all(greaterThan(box[1].xy, vec2(reach))) &&
                        all(lessThan(box[0].xy, vec2(frame.lookup.resolution - reach)));
            if (all(bvec4(read, index >= next, index < sunfit.cascadeCount, chosen == kCascades))) {
                chosen = index;
                around = box;
                margin = penumbra * unitsPerMeter.xy;
            }
        }
        if (chosen == kCascades) break;
        markTiles(chosen, around);
        if (kSoftFilter == kSunfitPenumbras) raiseExtent(chosen, 2u, penumbra);
        if (kSoftFilter == kSunfitMoments) {
            raiseExtent(chosen, 0u, -around[0].z);
            raiseExtent(chosen, 1u, around[1].z);
        }
        bool whole = min(sunfitCascadeWeight(frame.lookup, around[0].xy, margin),
                         sunfitCascadeWeight(frame.lookup, around[1].xy, margin)) == 1.0;
        next = whole ? kCascades : chosen + 1u;
    } while (next < kCascades);
}

#endif
