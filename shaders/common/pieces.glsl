// A block's receivers as short pieces of view rays, each with a radius that holds them.
//
// The analysis stores a block as two ranges of nearness, nearest first. Both are zero for no receiver, and the second
// for one range. A block whose ranges would be long is "scattered": it is stored as (-1, a bit for each receiver's
// pixel), and its pixels are read again, so that the space between a leaf and a far wall is neither fitted nor drawn.
#ifndef PIECES_GLSL
#define PIECES_GLSL

#include "common/frame.glsl"

const float kScattered = -1.0;
const float kLongestPiecePixels = 20.0;

struct Piece {
    vec3 from;
    vec3 to;
    float radiusMeters;
    mat3 edges;  // Only a covered volume's has any.
};

// The low and high corner around a piece, after `scaledAxes` and `offset`; the axes are `unitsPerMeter` long.
mat2x3 boxAround(Piece piece, mat3 scaledAxes, vec3 offset, vec3 unitsPerMeter) {
    vec3 from = piece.from * scaledAxes + offset;
    vec3 to = piece.to * scaledAxes + offset;
    vec3 reach = piece.radiusMeters * unitsPerMeter;
#ifdef COVERS
    for (uint i = 0u; i < 3u; ++i) reach += abs(piece.edges[i] * scaledAxes);
#endif
    return mat2x3(min(from, to) - reach, max(from, to) + reach);
}

// The widest penumbra on any of it.
float penumbraOf(Piece piece, float castersTop) {
    float meters = max(sunfitPenumbraMeters(frame.lookup, castersTop, piece.from),
                       sunfitPenumbraMeters(frame.lookup, castersTop, piece.to));
    float halfSize = piece.radiusMeters + length(abs(piece.edges[0]) + abs(piece.edges[1]) + abs(piece.edges[2]));
    return meters + halfSize * max(frame.lookup.sunTangent, frame.lookup.widestPenumbra.y);
}

#ifdef COVERS
Piece pieceOfCover(Cover cover) {
    float radius = 2.0 * dot(frame.lookup.lift, vec2(1.0, abs(distanceOf(cover.center.xyz))));
    return Piece(cover.center.xyz, cover.center.xyz, radius,
                 mat3(cover.edges[0].xyz, cover.edges[1].xyz, cover.edges[2].xyz));
}
#endif

// A bit for each piece that this thread takes. A dispatch four groups deep shares out each block's pieces,
// so that a GPU does not wait for a few threads with sixteen.
uint piecesOf(vec4 block) {
    uint pieces = block.x == kScattered ? uint(block.y) : uint(block.x > 0.0) + 2u * uint(block.z > 0.0);
    return pieces & ((gl_NumWorkGroups.z == 1u ? 0xFFFFu : 0x1111u) << gl_WorkGroupID.z);
}

// Takes one piece out of `pieces`.
Piece takePiece(texture2D depthImage, uvec2 blockIndex, vec4 block, inout uint pieces) {
    uint index = uint(findLSB(pieces));
    pieces &= pieces - 1u;
    vec2 range = index == 0u ? block.xy : block.zw;
    vec2 center = (vec2(blockIndex) + 0.5) * float(kBlockPixels);
    // To the corner of the block or the pixel, and a little more.
    float radiusPixels = 3.0;
    if (block.x == kScattered) {
        uvec2 pixel = min(blockIndex * kBlockPixels + uvec2(index % kBlockPixels, index / kBlockPixels),
                          frame.camera.viewport.zw - 1u);
        range = vec2(nearnessOf(texelFetch(depthImage, ivec2(pixel + frame.camera.viewport.xy), 0).x));
        center = vec2(pixel) + 0.5;
        radiusPixels = 1.0;
    }

    Piece piece;
    piece.edges = mat3(0.0);
    piece.from = positionAt(center, range.x);
    piece.to = positionAt(center, range.y);
    float viewDistance = distanceOf(piece.to);
    // The second term is the most that a lookup lifts itself, in a lens of up to 120 degrees.
    piece.radiusMeters = radiusPixels * pixelWidthAt(viewDistance) + 2.0 * distanceErrorAt(viewDistance) +
                         frame.strayMeters.x + frame.strayMeters.y * viewDistance;
    return piece;
}

#endif
