// Spot and point lights as the renderer holds them, for C++ and GLSL alike. Include after blocks.h.
#ifndef SUNFIT_RENDERER_LIGHT_BLOCKS_H
#define SUNFIT_RENDERER_LIGHT_BLOCKS_H

#ifdef __cplusplus
namespace sunfit::renderer {
#endif

// The frustum is cut into clusters, each with a bit for every light. After the slices comes a layer for the lights
// whose halos touch each column.
const uint kLightColumns = 32;
const uint kLightRows = 16;
const uint kLightSlices = 16;
const uint kLightClusters = kLightColumns * kLightRows * (kLightSlices + 1);
const uint kLightGroupSize = 64;

struct LightsHeader {
    uint count;
    uint wordsPerCluster;
    float nearestMeters;  // The slices span these view distances.
    float spanMeters;
};

struct LightBlock {
    vec3 relative;
    float rangeMeters;
    vec3 axis;
    float haloMeters;  // Zero for none.
    vec3 color;        // What a white matte surface that faces it gives back from one metre.
    float radiusMeters;
    vec4 bounds;  // The sphere around what it lights.
    // The cone's share is the square of coneScale * cosine + coneOffset, held between 0 and 1.
    float coneScale;
    float coneOffset;
    ivec2 unused;
};

#ifdef __cplusplus
}  // namespace sunfit::renderer
#endif

#endif
