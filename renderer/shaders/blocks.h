// The renderer's uniform blocks, for C++ and GLSL alike. "Relative" is world space with the camera at zero.
#ifndef SUNFIT_RENDERER_BLOCKS_H
#define SUNFIT_RENDERER_BLOCKS_H

#ifdef __cplusplus
#include <glm/glm.hpp>

namespace sunfit::renderer {
using glm::ivec2;
using glm::mat4;
using glm::uint;
using glm::vec3;
using glm::vec4;
#endif

struct FrameBlock {
    mat4 clipFromRelative;
    mat4 relativeFromClip;
    ivec2 viewportOrigin;
    ivec2 viewportSize;
    vec3 cameraBack;
    uint orthographic;
    vec3 towardSun;
    float backgroundDepth;
    vec3 sunColor;  // Zero without a sun.
    uint sampleIndex;
    uint sampleCount;
    float hazeStartMeters;
    float hazePerMeter;
    uint seeThrough;  // Whether the layers hold anything.
    vec3 towardSecondSun;
    float fogPerMeter;
    vec3 secondSunColor;
    float shaftMeters;
    float fogTopMeters;  // Above the camera.
    float night;         // 0 or 1.
    ivec2 shaftColumns;
};

const uint kScreenGroupSide = 8;
const uint kShaftSlices = 64;
const uint kShaftLayers = kShaftSlices / 4;  // For each sun, with a slice in each channel.

// Linear.
const vec3 kCascadeTints[8] = {vec3(0.9, 0.2, 0.15),  vec3(0.2, 0.75, 0.2), vec3(0.15, 0.35, 0.95),
                               vec3(0.95, 0.8, 0.1),  vec3(0.8, 0.2, 0.85), vec3(0.1, 0.8, 0.85),
                               vec3(0.95, 0.4, 0.05), vec3(0.35, 0.15, 0.7)};

const uint kBaseColorSlot = 0;
const uint kMetallicRoughnessSlot = 1;
const uint kNormalSlot = 2;
const uint kOcclusionSlot = 3;
const uint kEmissiveSlot = 4;
const uint kTextureSlots = 5;

// The rows of a texture transform. Set 0 is the one that the base colour reads, and 1 is the other.
struct UvBlock {
    vec3 rowU;
    uint set;
    vec3 rowV;
    uint unused;
};

struct MaterialBlock {
    UvBlock uvs[kTextureSlots];
    vec4 baseColor;
    vec3 emissive;
    float solidAlpha;
    float metallic;
    float roughness;
    float normalScale;
    float occlusionStrength;
    float transmission;
    uint blends;
    uint unlit;
    uint unused;
};

const uint kBakeGroupSize = 64;

struct BakePoint {
    vec3 position;
    float visibilitySum;
    vec3 normal;
    float unused;
};

#ifdef __cplusplus
}  // namespace sunfit::renderer
#endif

#endif
