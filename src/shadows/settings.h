// A view's settings, checked, with their defaults filled in for one device.
#pragma once

#include <sunfit/sunfit.h>

#include "src/gpu/gpu.h"

namespace sunfit::shadows {

constexpr double kDefaultSunDegrees = 0.53;

/// Who rasterises a managed triangle. Small ones are those whose box is at most `smallTexels` across.
struct Rasterizers {
    bool smallInCompute = false;
    bool largeInCompute = false;
    uint32_t smallTexels = 0;

    bool operator==(const Rasterizers&) const = default;
};

Rasterizers allInCompute(gpu::Capabilities::Kind device);

struct Settings {
    /// Throws Misuse.
    Settings(const sunfit_settings& wanted, const gpu::Capabilities& device);

    uint32_t cascadeCount;
    uint32_t resolution;
    bool spheres = false;
    uint32_t filterRadius = 2;
    bool exact = false;
    uint32_t edgeSamples = 1;
    bool maskOnly = false;
    Rasterizers rasterizers;
    double maxDistance;  ///< Infinite for no limit.
    double nearDistance;
    uint32_t viewMask = 0;
    bool coverBackFaces;
    bool caching;
    bool culling;

    bool atlas = false;
    gpu::Format depthFormat = gpu::Format::Depth32;
    uint32_t softFilter = 0;  ///< As in glsl::SunfitLookup.
    gpu::Format softFormat = gpu::Format::None;
    double sunTangent = 0;
    double blurMeters = 0;

    bool operator==(const Settings&) const = default;
};

}  // namespace sunfit::shadows
