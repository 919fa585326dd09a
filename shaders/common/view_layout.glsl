// What the passes of one view share with the CPU. Both GLSL and C++; std140 and std430 agree on all of it.
#ifndef VIEW_LAYOUT_GLSL
#define VIEW_LAYOUT_GLSL

// The analysis sums pixels up in blocks, one a thread, and blocks in regions, one a group.
const uint kBlockPixels = 4u;
const uint kRegionBlocks = 8u;
const uint kRegionPixels = kBlockPixels * kRegionBlocks;

// What one thread takes; see runs/README.md.
const uint kRunPixels = 128u;
const uint kRunBlocks = 32u;

// Receivers' weights lie between equal detail for each metre (0) and for each pixel (1).
const float kDetailExponent = 0.65F;

// The plan sees the picture as this many cells at most, and weighs this many candidates.
const uint kMaxCells = 256u;
const uint kFreshCandidates = 6u;
const uint kHoldCandidate = kFreshCandidates;
const uint kFollowCandidate = kFreshCandidates + 1u;
const uint kCandidates = kFreshCandidates + 2u;

// A fresh plan tries splits between so many bins along each of three axes, in so many parts at once.
const uint kBins = 32u;
const uint kSplitsPerPart = 3u * kBins;
const uint kSlots = 2u;

// "Nearness" is depth turned so that the background is 0 and the near plane 1.
struct Camera {
    vec4 positionFromPixel[4];  // Columns; takes (x, y, nearness, 1), counted from the viewport's corner.
    vec4 eye;                   // Zero, but for a second eye.
    uvec4 viewport;
    vec2 nearnessFromDepth;  // x + y * depth.
    vec2 normalFromTexel;    // x + y * texel.
    vec2 metersPerNearness;  // x + y * distance^2.
    float leastNearness;     // Anything up to this is background.
    uint perspective;
};

struct Frame {
    Camera camera;
    SunfitLookup lookup;
    vec4 eyeHigh;  // The camera's world position is the sum of these.
    vec4 eyeLow;
    vec4 cameraAcross;  // A unit vector across the sun's rays that depends on no world axis.
    vec4 eyeMotion;     // Since the last frame.
    vec4 turn[3];       // Columns of the camera's rotation since the last frame.
    vec2 strayMeters;   // How far a lookup may be from its pixel's surface: x + y * distance.
    uint marks;         // Where this frame's half of TileStates::needed starts.
    float blurMeters;
    uvec2 regions;
    uvec2 regionsPerCell;
    uint cascadeCount;
    uint forgetHistory;
    uint sunMoved;
    uint coverBackFaces;
    float hostCastersTop;  // Toward the sun, from the camera.
    uint viewMask;
    uint redrawAll;
    uint flags;
    vec2 coverDistances;  // Nearest and farthest; the first is above the second with nothing to cover.
    uint coverCount;
    uint frozenCascades;
    uint thawedCascades;  // Frozen in the last frame, and not in this one.
    float leastTexelMeters;
    float nearestFitted;  // The nearness beyond which receivers do not steer the fit.
    uint unused;
};

// On a surface seen edge-on, a sub-sample of the exact filter stays within this many pixels' widths of the centre.
const float kLongestSubsamplePixels = 1.5;

const uint kCaching = 1u;
const uint kCulling = 2u;
const uint kSoftware = 4u;

// A variance map's blur reads this many texels each way, at most.
const float kWidestBlurTexels = 6.0;

// A piece of a volume that the host wants covered: its centre, from the camera, and three half edges.
struct Cover {
    vec4 center;  // W: its share of the weight. The plan looks at the first kMaxCells, which stand for the rest.
    vec4 edges[3];
};

// A cascade as it stays from frame to frame. Its rows count from an anchor, so that they do not change by a bit while
// the camera moves.
struct Grid {
    SunfitCascade fromAnchor;
    vec4 anchorHigh;
    vec4 anchorLow;
    vec4 pivot;  // A visible point, camera-relative: the grid turns about it, and the box may follow it.
    vec2 drift;  // How far the box would have moved by following.
    vec2 unused;
};

struct History {
    Grid grids[kSunfitMaxCascades];
    vec4 across;  // The grids' X axis.
    uint gridCount;
    uint staleFrames;        // For how long a fresh plan has been clearly better.
    uint framesSinceSurvey;  // Fresh plans are drawn up in a survey.
    float surveyedCost;      // Of the plan that was taken then.
    vec2 surveyedDistances;
    float lastCost;
    uint betterHeld;  // Which held candidate was the better one in the last frame.
};

// A rectangle in the light's plane, in metres from the camera, within which a cascade's lookups are whole.
struct PlannedBox {
    vec4 bounds;  // Low X and Y, high X and Y.
    vec4 pivot;   // W: the share of the picture's weight that reads this box.
};

// Some of a fresh plan's points, along light X, light Y and slice scale.
struct Part {
    vec3 low;
    uint budget;  // Of cascades.
    vec3 high;
    uint lastSplit;  // The score of the split that has just cut it short, or zero.
};

struct Plan {
    PlannedBox boxes[kSunfitMaxCascades];
    vec4 across;
    float cost;
    uint held;  // The boxes are the history's, in its order and sizes.
    float castersTop;
    uint surveyed;
};

// Gathered by atomic maxima of ordered keys, so zero is empty.
struct Extremes {
    uvec4 bounds[kSunfitMaxCascades];  // Of -X, -Y, X and Y.
    uvec2 nearness;                    // Of -nearness and nearness.
    uint depthBelow;                   // Of the distance away from the sun.
    uint candidatesIn;
};

struct FitState {
    Extremes extremes;
    Plan candidates[kCandidates];
};

const uint kTileStates = kSunfitMaxCascades * kSunfitTilesAcross * kSunfitTilesAcross;

// Floors are stored as keys of their negatives, so zero is "none".
struct TileStates {
    uint needed[2u * kTileStates];  // The floor that receivers need. Frames take turns with the halves, each emptying
                                    // the other.
    uint touched[kTileStates];      // A caster over the tile has changed in this frame.
    uint drawn[kTileStates];        // The floor above which all casters are in the map.
    // The rest is for the soft filters.
    uvec4 extents[2][kSunfitMaxCascades];  // By halves too: keys of the receivers' -depth, depth, and widest penumbra.
    uint spread[kTileStates];              // `needed`, spread along the rows.
    float ceilings[kSunfitMaxCascades * kSunfitTilesPerCascade];
};

#endif
