// What culling and drawing for spot and point lights share. Both GLSL (std430) and C++.
#ifndef LIGHTS_LAYOUT_GLSL
#define LIGHTS_LAYOUT_GLSL

// A light that has tiles.
struct DrawnLight {
    SunfitLight light;
    vec4 positionHigh;
    vec4 positionLow;
};

// Every entry of the list costs the hardware the same, so clusters are listed in parts, and a small one wastes little.
const uint kClusterParts = 4u;
const uint kPartTriangles = kClusterTriangles / kClusterParts;
const uint kPartCorners = 3u * kPartTriangles;

struct ListedPart {
    uint instance;
    uint part;  // Cluster * kClusterParts + place in it.
};

// The opaque, or the alpha-tested, clusters of one face: a range of the list, and the draw of it.
struct LightRun {
    DrawArguments draw;
    uint demand;
    uint next;  // Where its next part goes; absent if it found the list full.
    uvec2 unused;
};

// Run = (light * kSunfitLightFaces + face) * 2 + alpha-tested. After the lights' come two "whole" runs, with every
// cluster of the page. They have room of their own after the list, and stand in for runs that find it full.
const uint kRunsPerLight = 2u * kSunfitLightFaces;

// Stands before the runs.
struct LightTotals {
    uint partsDrawn;  // These two are a sunfit_lights_counters.
    uint runsSpilled;
    uint listed;  // This and the next are of one page.
    uint anySpilled;
};

struct LightBatch {
    uint page;
    uint instanceCount;
    uint lightCount;
    uint viewMask;
    uint capacity;
    uint slices;      // So many groups share the clusters of each instance.
    uint firstLight;  // Of this dispatch.
    uint unused;
};

#endif
