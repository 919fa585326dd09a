// The fit buffer, which the GPU writes and every later pass reads. Both GLSL (std140) and C++.
//
// A "position" is in the world's axes and units, counted from the camera: the world position less the translation of
// sunfit_camera::world_from_view. A "row" maps it to one number, as dot(row.xyz, position) + row.w.
#ifndef SUNFIT_LAYOUT_GLSL
#define SUNFIT_LAYOUT_GLSL

const uint kSunfitMaxCascades = 8u;
const uint kSunfitDepthMap = 1u;
const uint kSunfitWordMap = 2u;
const uint kSunfitMoments = 1u;
const uint kSunfitPenumbras = 2u;

struct SunfitCascade {
    vec4 texelX;  // Rows. Texel centres are at halves; depth runs from 0 to 1 toward the sun.
    vec4 texelY;
    vec4 depth;
    vec2 metersPerTexel;
    float depthPerMeter;
    float rampMeters;  // How far above the receiver a caster must be to shade it fully.
};

// What a lookup needs beside the cascades; known before the fit.
struct SunfitLookup {
    vec4 towardSun;       // Unit length, or zero.
    vec4 viewDistance;    // A row.
    vec4 distanceError;   // Of the depth buffer: x + y * distance + z * distance^2.
    vec2 pixelWidth;      // x + y * distance.
    vec2 lift;            // How far a surface may be from its caster, apart from that: x + y * distance.
    vec2 widestPenumbra;  // Its radius: x + y * distance.
    vec2 fade;            // Shadows' strength is x + y * distance.
    float snapError;      // How far rasterisers move a vertex, in pixels or texels.
    float normalError;    // Radians.
    float resolution;
    float blendTexels;  // Width of the border in which a cascade gives way to the next.
    uint filterRadius;  // 1, 2 or 3 texels.
    uint maps;          // Which of kSunfitDepthMap and kSunfitWordMap hold casters.
    uint tileShift;     // A receiver tile is 2^tileShift texels wide.
    uint layered;       // 1 if the cascades are layers, all drawn in one pass.
    vec2 inverseImageSize;
    float atlasColumns;  // Zero for an array.
    float depthStep;     // Of a 16-bit map.
    float reachTexels;   // From a lookup to the farthest centre that it reads, penumbras apart.
    uint softFilter;     // Zero, kSunfitMoments or kSunfitPenumbras.
    float sunTangent;    // Of the sun's angular radius.
    float momentExponent;
    float momentError;      // The deviation that rounding alone gives, as a share of the mean.
    float lowestClipDepth;  // 0, or -1 on WebGL2 without EXT_clip_control.
    vec2 unused1;
};

struct SunfitFit {
    SunfitCascade cascades[kSunfitMaxCascades];  // Finest first.
    SunfitLookup lookup;
    vec2 visibleDistances;                 // Nearest and farthest receiver.
    uint cascadeCount;                     // Those in use in this frame; the rest have finite rows and hold nothing.
    uint changedCascades;                  // Bit N: cascade N is not the grid that it was in the last frame.
    vec4 momentSpans[kSunfitMaxCascades];  // X and Y; see moments.glsl.
    float castersTop;                      // Toward the sun, from the camera.
    float unused0;
    vec2 unused1;
};

// Each cascade has a pyramid of receiver tiles, 128 x 128 at most, then 64 x 64 and so on.
const uint kSunfitTileLevels = 8u;
const uint kSunfitTilesAcross = 128u;
const uint kSunfitTilesPerCascade = 21848u;

#endif
