// A block's receivers as a few short pieces of its view ray, each with a radius that holds them.
#ifndef PIECES_GLSL
#define PIECES_GLSL

#include "common/frame.glsl"

struct Piece {
    vec3 from;
    vec3 to;
    float radiusMeters;
};

struct Block {
    vec2 center;
    vec4 ranges;
    uint nearPieces;
    uint pieces;
};

// To the block's corner, and a little more for a lookup at a neighbouring pixel's edge.
const float kBlockRadiusPixels = 3.0;
const float kPiecePixels = 16.0;
const float kMaxPiecesPerRange = 8.0;

uint piecesOfRange(vec2 center, vec2 range) {
    vec3 from = positionAt(center, range.x);
    vec3 acrossRays = cross(positionAt(center, range.y) - from, frame.lookup.towardSun.xyz);
    float lengthPixels = length(acrossRays) / pixelWidthAt(distanceOf(from));
    return uint(clamp(ceil(lengthPixels / kPiecePixels), 1.0, kMaxPiecesPerRange));
}

Block blockAt(uvec2 index, vec4 ranges) {
    Block block = Block((vec2(index) + 0.5) * float(kBlockPixels), ranges, 0u, 0u);
    if (ranges.x > 0.0) {
        bool oneShortRange = piecesOfRange(block.center, ranges.xw) == 1u;
        if (oneShortRange) block.ranges.y = ranges.w;
        block.nearPieces = piecesOfRange(block.center, block.ranges.xy);
        block.pieces = block.nearPieces + (oneShortRange ? 0u : piecesOfRange(block.center, ranges.zw));
    }
    return block;
}

Piece pieceOf(Block block, uint index) {
    bool near = index < block.nearPieces;
    vec2 range = near ? block.ranges.xy : block.ranges.zw;
    float count = float(near ? block.nearPieces : block.pieces - block.nearPieces);
    vec2 shares = (float(near ? index : index - block.nearPieces) + vec2(0.0, 1.0)) / count;
    vec2 nearness = range.x * (1.0 - shares) + range.y * shares;

    Piece piece;
    piece.from = positionAt(block.center, nearness.x);
    piece.to = positionAt(block.center, max(nearness.y, range.y));
    float viewDistance = distanceOf(piece.to);
    // The second term is the most that a lookup lifts itself, in a lens of up to 120 degrees.
    piece.radiusMeters = kBlockRadiusPixels * pixelWidthAt(viewDistance) + 2.0 * distanceErrorAt(viewDistance);
    return piece;
}

#endif
