#include "src/shadows/lights/lights.h"

#include "src/shadows/frame.h"
#include "src/shadows/lights/sight.h"
#include "src/shadows/misuse.h"

namespace sunfit::shadows {
namespace {

constexpr uint64_t tableBytes(uint64_t lights) {
    return sizeof(glsl::SunfitLookup) + lights * sizeof(glsl::SunfitLight);
}

/// What lights share with the sun is checked, and worked out, by the sun's code.
Settings sunSettingsOf(const sunfit_lights_settings& settings, const gpu::Capabilities& device) {
    return {sunfit_settings{.filter = settings.filter, .view_bit = settings.view_bit}, device};
}

bool hasTile(uint32_t tile) { return tile != glsl::kSunfitNoTile; }

/// Widens each face by the filter's reach, so that taps past its edge find its neighbour's casters in its own tile.
void addMargins(std::vector<glsl::SunfitLight>& lights, float reachTexels) {
    for (glsl::SunfitLight& light : lights) light.lens.edgeTangent /= 1 - 2 * reachTexels / light.lens.tileTexels;
}

std::vector<glsl::DrawnLight> withTiles(const std::vector<glsl::SunfitLight>& lights, const sunfit_light* given) {
    std::vector<glsl::DrawnLight> drawn;
    for (size_t i = 0; i < lights.size(); ++i) {
        if (std::ranges::none_of(lights[i].tiles, hasTile)) continue;
        const SplitPosition position(positionOf(given[i]));
        drawn.push_back({lights[i], position.high, position.low});
    }
    return drawn;
}

}  // namespace

Lights::Lights(gpu::Device& device, const sunfit_lights_settings& settings, uint32_t maxListEntries)
    : device_(device),
      draw_(device, maxListEntries),
      table_(device.createBuffer(std::min(tableBytes(SUNFIT_MAX_LIGHTS), device.capabilities().maxBufferBytes),
                                 gpu::Memory::Device, "lights")) {
    configure(settings);
}

void Lights::configure(const sunfit_lights_settings& settings) {
    requireEnum(settings.filter, SUNFIT_FILTER_PCSS, "filter");
    require(settings.filter <= SUNFIT_FILTER_PCF5, "spot and point lights take only the PCF filters");
    sunSettingsOf(settings, device_.capabilities());
    const uint32_t atlas = settings.atlas_resolution != 0 ? settings.atlas_resolution : 4096;
    require(std::has_single_bit(atlas) && atlas >= SUNFIT_MIN_RESOLUTION, "atlas_resolution is ", atlas,
            "; it must be a power of two, and at least ", SUNFIT_MIN_RESOLUTION);
    const uint32_t largest = std::min<uint32_t>(device_.capabilities().maxImageSize, SUNFIT_MAX_RESOLUTION);
    if (atlas > largest) fail(SUNFIT_LIMIT_EXCEEDED, "atlas_resolution is ", atlas, "; the most is ", largest);
    const uint32_t tile = settings.max_tile_resolution != 0 ? settings.max_tile_resolution : atlas / 4;
    require(std::has_single_bit(tile) && tile >= SUNFIT_MIN_TILE_RESOLUTION && tile <= atlas, "max_tile_resolution is ",
            tile, "; it must be a power of two from ", SUNFIT_MIN_TILE_RESOLUTION, " to the atlas' ", atlas);
    settings_ = {atlas, tile, settings.filter, settings.view_bit};
}

void Lights::draw(gpu::Commands& commands, const sunfit_lights_frame& frame, const CasterBuffers* casters) {
    const uint64_t most = (table_->bytes() - tableBytes(0)) / sizeof(glsl::SunfitLight);
    if (frame.light_count > most)
        fail(SUNFIT_LIMIT_EXCEEDED, "light_count is ", frame.light_count, "; the most is ", most);
    require(frame.light_count == 0 || frame.lights != nullptr, "lights is null");
    requireEnum(frame.normal_encoding, SUNFIT_NORMALS_SIGNED, "normal_encoding");
    const Settings shared = sunSettingsOf(settings_, device_.capabilities());
    glsl::SunfitLookup lookup = describeFrame({.camera = frame.camera, .surface_error = frame.surface_error},
                                              frame.normal_encoding, shared, device_.capabilities())
                                    .lookup;
    lookup.inverseImageSize.fill(1.0F / static_cast<float>(settings_.atlas_resolution));

    const Sight sight(frame.camera, lookup);
    std::vector<glsl::SunfitLight> lights;
    std::vector<TileRequest> requests;
    for (size_t i = 0; i < frame.light_count; ++i) {
        lights.push_back(sight.describe(frame.lights[i], i));
        requests.push_back(sight.requestOf(frame.lights[i], lights.back()));
    }
    AtlasPlan plan = frame.forget_history ? AtlasPlan() : plan_;
    plan.update(requests, settings_.atlas_resolution, settings_.max_tile_resolution);
    plan.place(requests, lights);
    addMargins(lights, lookup.reachTexels);
    const std::vector<glsl::DrawnLight> drawn = withTiles(lights, frame.lights);
    draw_.reserve(casters, drawn, shared.viewMask);
    plan_ = std::move(plan);

    commands.barrier(gpu::kAnyGpu, gpu::kAnyGpu);
    prepareImages(commands);
    writeTable(commands, lookup, lights);
    summarize(drawn, draw_.record(commands, casters, drawn, *atlas_));
    commands.barrier(gpu::kCompute | gpu::kTransfer, gpu::kAnyGpu);
}

void Lights::prepareImages(gpu::Commands& commands) {
    const uint32_t side = settings_.atlas_resolution;
    ensureImage(device_, words_, {gpu::Format::R32Uint, 1, 1, 1, 1, gpu::ImageUse::Storage}, "light words");
    const bool made =
        ensureImage(device_, atlas_, {gpu::Format::Depth32, side, side, 1, 1, gpu::ImageUse::Target}, "light atlas");
    if (made) ++resourceVersion_;
    if (!made && !gpu::isDiscarded(cleared_)) return;
    // The host binds both, even in a frame that draws no tile.
    commands.clear(*words_, {});
    commands.clear(*atlas_, {});
    cleared_ = device_.fate();
}

void Lights::writeTable(gpu::Commands& commands, const glsl::SunfitLookup& lookup,
                        const std::vector<glsl::SunfitLight>& lights) const {
    commands.copy(commands.uploadValue(lookup), *table_, 0);
    if (!lights.empty()) commands.copy(uploadAll(commands, lights), *table_, tableBytes(0));
}

void Lights::summarize(const std::vector<glsl::DrawnLight>& drawn, uint32_t renderPasses) {
    info_ = {.atlas_bytes = sizeof(float) * settings_.atlas_resolution * settings_.atlas_resolution,
             .working_bytes = draw_.bytes() + table_->bytes(),
             .render_passes = renderPasses,
             .lights_drawn = static_cast<uint32_t>(drawn.size())};
    for (const glsl::DrawnLight& each : drawn) {
        const auto side = static_cast<uint32_t>(each.light.lens.tileTexels);
        info_.smallest_tile = info_.tiles == 0 ? side : std::min(info_.smallest_tile, side);
        info_.largest_tile = std::max(info_.largest_tile, side);
        info_.tiles += static_cast<uint32_t>(std::ranges::count_if(each.light.tiles, hasTile));
    }
}

const gpu::Image& Lights::atlas() const {
    if (!atlas_) fail(SUNFIT_INVALID_ORDER, "lights have no resources before their first draw");
    return *atlas_;
}

}  // namespace sunfit::shadows
