// The casters as the GPU holds them, and the lists that drawing fills. Both GLSL (std430) and C++.
// Offsets count 32-bit words within one page of geometry.
#ifndef CASTER_LAYOUT_GLSL
#define CASTER_LAYOUT_GLSL

const uint kClusterTriangles = 64u;
const uint kBundleClusters = 32u;
const uint kAbsent = 0xFFFFFFFFu;

// Long dispatches are folded into rows of this many groups.
const uint kGroupsPerRow = 256u;

struct Cluster {
    vec3 center;
    uint firstIndex;  // From the mesh's first.
    vec3 halfSize;
    uint triangleCount;  // In a page, the bits above kCountBits are those of its largest triangle's area.
};
const uint kClusterWords = 8u;
const uint kCountBits = 0xFFu;

// Before a shape's clusters stand the keys of its box: -X, -Y, -Z, X, Y, Z.
const uint kBoxWords = 8u;

struct AlphaTest {
    vec2 uvAxisU;
    vec2 uvAxisV;
    vec2 uvOffset;
    uvec2 size;
    uvec2 wrap;  // sunfit_wrap.
    float cutoff;
    uint texels;  // Bytes, four a word. This and the next two may be absent.
    uint uvs;
    uint alphas;
    uvec2 unused;
};

struct Instance {
    vec4 rows[3];  // With the high part of the translation.
    vec3 translationLow;
    uint page;  // Absent in an empty slot.
    vec3 center;
    uint hiddenViews;
    vec3 halfSize;
    uint clusterCount;
    uint positions;
    uint indices;
    uint clusters;
    uint alphaTest;
};

struct InstanceEdit {
    Instance instance;
    uint slot;
    uint keepTransform;
    uvec2 unused;
};

// One group's share of the posing or bounding: some vertices or clusters of one shape.
struct PoseTask {
    uint firstVertex;
    uint vertexCount;
    uint restPositions;
    uint restNormals;
    uint positions;
    uint normals;
    uint jointsPerVertex;
    uint influences;    // For each: joint, weight.
    uint morphOffsets;  // For each target: position offsets, then normal offsets if there are normals.
    uint morphCount;
    uint morphs;    // In the pose data, which counts in fours; for each: target, weight.
    uint matrices;  // The same; three rows each.
};

struct BoundsTask {
    uint firstCluster;
    uint clusterCount;
    uint restClusters;
    uint clusters;
    uint positions;
    uint indices;
};

struct Import {
    uint count;
    uint components;
    uint format;  // sunfit_format.
    uint offsetBytes;
    uint strideBytes;
    uint destination;
    uint greatestIndex;
    uint unused;
    vec4 originHigh;
    vec4 originLow;
};

const uint kTaskSize = 64u;

struct DispatchArguments {
    uint x;
    uint y;
    uint z;
    uint count;
};

struct DrawArguments {
    uint vertexCount;
    uint instanceCount;
    uint firstVertex;
    uint firstInstance;
};

// The hardware draws one run of triangles for each cascade, opaque then alpha-tested.
const uint kRuns = 2u * kSunfitMaxCascades;

// Atomics on one cache line wait for each other, so the busiest counters are 128 bytes apart.
struct Lists {
    uint trianglesRasterized;  // These four are a sunfit_counters.
    uint trianglesInCompute;
    uint clustersSpilled;
    uint tilesDrawn;
    uint runDemand[kRuns];
    DispatchArguments bundleGroups;
    DispatchArguments spillGroups;
    DrawArguments spillDraw;
    DispatchArguments clusterGroups;
    uint afterClusters[28];
    DispatchArguments jobGroups;
    uint afterJobs[28];
    DispatchArguments occluderGroups;
    uint afterOccluders[28];
    DispatchArguments wideGroups;
    uint wideTriangles;
    uint afterWide[27];
    DispatchArguments rangeGroups;
    uint samplesListed;
    uint afterRanges[27];
    uint runFill[kRuns];  // The compute rasteriser has one run.
    uint afterRuns[16];
    uint wideFill[kSunfitMaxCascades];
    uint directFill[kSunfitMaxCascades];
    uint directCounts[kSunfitMaxCascades];  // Those that fitted.
    DrawArguments runDraws[kRuns];
};

// What has to be cleared before the frame's casters are drawn.
struct Clears {
    DispatchArguments groups;
    DrawArguments draw;
    DispatchArguments binGroups;  // All bins, or none if no tile is to be cleared or drawn.
    uint tileBits[kSunfitMaxCascades * kSunfitTilesAcross * kSunfitTilesAcross / 32u];  // The same, a bit a tile.
    uint entries[kSunfitMaxCascades * kSunfitTilesAcross * kSunfitTilesAcross];
};

// Up to kBundleClusters clusters of one instance, for one cascade.
struct Bundle {
    uint placement;  // Instance * kSunfitMaxCascades + cascade.
    uint firstCluster;
    uint spilled;        // A bit for each cluster that found a list full.
    uint spilledBundle;  // This column is a list of its own: the bundles with such a bit.
};

struct Survivor {
    uint placement;
    uint indices;
    uint triangleCount;  // With kWideTaken.
    uint origin;         // Bundle * kBundleClusters + place in it.
};
// The cluster's wide triangles have been listed for the bins.
const uint kWideTaken = kCountBits + 1u;

// The arguments of an indexed draw, then its instance's attributes: a Placement, with the origin in the axes' W.
struct DirectDraw {
    uint indexCount;
    uint instanceCount;
    uint firstIndex;
    uint baseVertex;
    uint firstInstance;
    float sinkPerUnit;
    uvec2 unused;
    vec4 axes[3];
};

// A triangle that one thread does not rasterise, in texel coordinates and depth.
struct LargeTriangle {
    vec3 a;
    uint cascadeAndJob;  // First job * kSunfitMaxCascades + cascade.
    vec3 b;
    uint indices;
    vec3 c;
    uint alphaTest;
};

// The compute rasteriser draws wide triangles in bins of 2^this texels across.
const uint kBinShift = 6u;

// For the exact filter, a job is this many threads' share of a large triangle.
const uint kJobThreads = 8u;

// Samples for the exact filter to test against one large triangle.
struct SampleRange {
    uint triangleAndLast;  // Triangle * kRangeSamples + how many follow the first.
    uint first;
};
const uint kRangeSamples = 128u;
const uint kRangesPerGroup = 16u;

// One round of the exact filter: one sub-sample of each pixel in a band of rows.
struct Tracing {
    uvec4 viewport;
    uvec2 cells;  // Of each cascade; X is a multiple of four.
    vec2 cellsPerTexel;
    vec2 subsample;  // Pixels from the centre.
    uint subsampleBit;
    uint subsampleCount;
    uint firstRow;
    uint rowCount;
    uint rangeCapacity;
    uint unused;
};

struct Batch {
    uint page;
    uint instanceCount;
    uint survivorCapacity;
    uint triangleCapacity;
    uint jobCapacity;
    uint smallTexels;  // A triangle whose box is no larger is rasterised by the thread that sets it up.
    uint viewMask;
    uint occluderCapacity;
    uint directCapacity;  // For each cascade.
    uint exact;           // Triangles meet samples, which lie anywhere within a texel.
    uint wideCapacity;    // For each cascade; a multiple of four.
    uint cascadeCount;
};

#endif
