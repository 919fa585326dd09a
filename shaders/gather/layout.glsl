// What the kernels of this folder hand to each other. Both GLSL (std430) and C++.
#ifndef GATHER_LAYOUT_GLSL
#define GATHER_LAYOUT_GLSL

// A thread of pieces.glsl takes a square of blocks with this side, or one cover of a row this long.
const uint kGatheredBlocks = 2u;
const uint kGatheredCovers = 64u;

// Each candidate has room for so many points.
const uint kMostPoints = 3u * kMaxCells;

// What is the same for every candidate.
struct Survey {
    vec2 distances;
    float angle;
    float totalWeight;
    float castersTop;
    uint surveyed;
    uvec2 unused;
};

// A point as one candidate sees it. The loops over them seldom need more than the first four numbers.
struct PlacedPoint {
    vec2 place;
    float weight;
    uint boxAndBins;  // Three bits, then five for each axis.
    vec2 halfSize;
    float depthKey;
    uint unused;
};

#endif
