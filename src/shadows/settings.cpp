#include "src/shadows/settings.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "src/shadows/maps.h"
#include "src/shadows/misuse.h"

namespace sunfit::shadows {
namespace {

// The group that places a small triangle also rasterises it, so small cannot be very large.
constexpr uint32_t kLargestSmallTexels = 64;

Rasterizers rasterizersFor(const sunfit_settings& wanted, uint32_t resolution, const gpu::Capabilities& capabilities) {
    using Kind = gpu::Capabilities::Kind;
    const Kind device = capabilities.kind;
    constexpr Rasterizers kHardware{};
    const Rasterizers compute = allInCompute(device);
    if (wanted.raster == SUNFIT_RASTER_HARDWARE || wanted.sixteen_bit_maps || !capabilities.imageAtomics)
        return kHardware;
    if (wanted.raster == SUNFIT_RASTER_COMPUTE || wanted.compute_max_texels >= resolution) return compute;
    if (wanted.compute_max_texels != 0) return {true, false, std::min(wanted.compute_max_texels, kLargestSmallTexels)};
    if (device == Kind::ComputeGpu) return compute;
    if (device == Kind::Software) return kHardware;
    return {true, false, 8};
}

void chooseStorage(const sunfit_settings& wanted, const gpu::Capabilities& device, Settings& settings) {
    requireEnum(wanted.layout, SUNFIT_LAYOUT_ATLAS, "layout");
    require(!wanted.sixteen_bit_maps || wanted.raster != SUNFIT_RASTER_COMPUTE,
            "sixteen_bit_maps cannot be drawn by the compute rasteriser");
    settings.atlas = wanted.layout == SUNFIT_LAYOUT_ATLAS;
    settings.depthFormat = wanted.sixteen_bit_maps ? gpu::Format::Depth16 : gpu::Format::Depth32;
    const uint32_t width = atlasColumns(settings.cascadeCount) * settings.resolution;
    if (settings.atlas && width > device.maxImageSize) {
        fail(SUNFIT_LIMIT_EXCEEDED, "an atlas of ", settings.cascadeCount, " cascades of ", settings.resolution,
             " texels is ", width, " wide; the device's most is ", device.maxImageSize);
    }
}

void chooseSoftness(const sunfit_settings& wanted, Settings& settings) {
    require(wanted.sun_degrees >= 0 && wanted.sun_degrees <= 20, "sun_degrees is ", wanted.sun_degrees,
            "; it must be from 0 to 20");
    require(wanted.blur_distance >= 0 && std::isfinite(wanted.blur_distance), "blur_distance is ", wanted.blur_distance,
            "; it must be finite, and not negative");
    const double degrees = wanted.sun_degrees > 0 ? std::max(double{wanted.sun_degrees}, 1e-4) : kDefaultSunDegrees;
    const double tangent = std::tan(degrees * std::numbers::pi / 360);
    if (wanted.filter == SUNFIT_FILTER_PCSS) {
        settings.softFilter = glsl::kSunfitPenumbras;
        settings.softFormat = gpu::Format::R32Float;
        settings.sunTangent = tangent;
    } else if (wanted.filter == SUNFIT_FILTER_VSM16 || wanted.filter == SUNFIT_FILTER_VSM32) {
        settings.softFilter = glsl::kSunfitMoments;
        settings.softFormat =
            wanted.filter == SUNFIT_FILTER_VSM16 ? gpu::Format::Rgba16Float : gpu::Format::Rgba32Float;
        settings.blurMeters = tangent * (wanted.blur_distance > 0 ? wanted.blur_distance : 4);
    }
}

}  // namespace

Rasterizers allInCompute(gpu::Capabilities::Kind device) {
    return {true, true, device == gpu::Capabilities::Kind::Software ? kLargestSmallTexels : 32};
}

Settings::Settings(const sunfit_settings& wanted, const gpu::Capabilities& device)
    : cascadeCount(wanted.cascade_count != 0 ? wanted.cascade_count : 4),
      resolution(wanted.resolution != 0 ? wanted.resolution : 2048),
      maxDistance(wanted.max_distance != 0 ? wanted.max_distance : std::numeric_limits<double>::infinity()),
      nearDistance(wanted.near_distance),
      coverBackFaces(wanted.cover_back_faces),
      caching(!wanted.disable_caching),
      culling(!wanted.disable_culling) {
    require(cascadeCount <= SUNFIT_MAX_CASCADES, "cascade_count is ", cascadeCount, "; the most is ",
            SUNFIT_MAX_CASCADES);
    require(resolution >= SUNFIT_MIN_RESOLUTION && resolution <= SUNFIT_MAX_RESOLUTION, "resolution is ", resolution,
            "; it must be from ", SUNFIT_MIN_RESOLUTION, " to ", SUNFIT_MAX_RESOLUTION);
    if (resolution > device.maxImageSize) {
        fail(SUNFIT_LIMIT_EXCEEDED, "resolution is ", resolution, "; the device's most is ", device.maxImageSize);
    }
    requireEnum(wanted.fit, SUNFIT_FIT_SPHERE, "fit");
    requireEnum(wanted.filter, SUNFIT_FILTER_PCSS, "filter");
    requireEnum(wanted.raster, SUNFIT_RASTER_COMPUTE, "raster");
    require(maxDistance > 0, "max_distance is ", maxDistance, "; it must be positive, or zero for no limit");
    require(nearDistance >= 0 && nearDistance < maxDistance, "near_distance is ", nearDistance,
            "; it must be from zero up to max_distance");
    require(wanted.view_bit < 32, "view_bit is ", wanted.view_bit, "; the most is 31");

    require(wanted.edge_samples <= 16, "edge_samples is ", wanted.edge_samples, "; the most is 16");

    exact = wanted.filter == SUNFIT_FILTER_EXACT;
    requireSupport(device.imageAtomics || !exact, device, "the exact filter");
    requireSupport(device.imageAtomics || wanted.raster != SUNFIT_RASTER_COMPUTE, device, "the compute rasteriser");
    if (exact) {
        edgeSamples = std::max(wanted.edge_samples, 1U);
        maskOnly = wanted.mask_only;
        // The samples are new in every frame.
        caching = false;
    }
    spheres = wanted.fit == SUNFIT_FIT_SPHERE;
    if (wanted.filter == SUNFIT_FILTER_PCF1) filterRadius = 1;
    if (wanted.filter == SUNFIT_FILTER_PCF5) filterRadius = 3;
    rasterizers = rasterizersFor(wanted, resolution, device);
    viewMask = 1U << wanted.view_bit;
    chooseStorage(wanted, device, *this);
    chooseSoftness(wanted, *this);
}

}  // namespace sunfit::shadows
