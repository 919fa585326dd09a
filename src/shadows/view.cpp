#include "src/shadows/view.h"

#include <utility>

#include "src/shadows/covers.h"
#include "src/shadows/misuse.h"
#include "src/shadows/resolve.h"
#include "src/shadows/soften.h"

namespace sunfit::shadows {
namespace {

// Hosts take no indirect arguments from sunfit, and waiting for those doubles a barrier's cost.
constexpr uint32_t kHostsWork = gpu::kAnyGpu & ~gpu::kIndirect;

}  // namespace

View::View(gpu::Device& device, ImagePool& pool, const sunfit_settings& settings, uint32_t maxListEntries)
    : device_(device),
      pool_(pool),
      maxListEntries_(maxListEntries),
      nextSettings_(settings, device.capabilities()),
      settings_(nextSettings_),
      fit_(device) {
    if (device.capabilities().compute) {
        culling_ = std::make_unique<Culling>(Culling{Tiles(device), Lists(device, maxListEntries)});
    } else {
        plain_ = std::make_unique<Plain>(Plain{PlainDraw(device), PlainSoftening(device)});
    }
}

void View::configure(const sunfit_settings& settings) { nextSettings_ = Settings(settings, device_.capabilities()); }

void View::fit(gpu::Commands& commands, const sunfit_frame& given, std::span<const Surfaces> surfaces,
               std::shared_ptr<const CasterBuffers> casters) {
    const sunfit_frame frame = surfaces[0].depth != nullptr ? given : withoutCamera(given, nextSettings_.resolution);
    std::vector<glsl::Cover> covers;
    glsl::Frame constants = describe(frame, surfaces[0].normalEncoding, covers);
    const glsl::Frame secondEye = surfaces.size() > 1 ? describeSecondEye(frame, surfaces[1].normalEncoding, settings_,
                                                                          device_.capabilities(), constants)
                                                      : glsl::Frame{};
    constants.redrawAll = keepsNothing(frame, constants, casters.get()) ? 1 : 0;
    const bool edited = casters && constants.redrawAll == 0 && casters->version != casterVersion_;

    commands.barrier(gpu::kAnyGpu, gpu::kCompute | gpu::kTransfer);
    if (prepareStorage(commands, constants)) constants.frozenCascades = frame.frozen_cascades;
    constants.thawedCascades = constants_.frozenCascades & ~constants.frozenCascades;
    if (culling_) culling_->lists.reserve(casters ? casters->totals : CasterTotals{}, settings_);

    for (size_t eye = 0; eye < surfaces.size(); ++eye) {
        eyes_[eye].analyse(device_, commands, eye == 0 ? constants : secondEye, surfaces[eye], fit_.state());
        computeBarrier(commands);
    }
    const Receivers receivers{std::span(eyes_).first(surfaces.size()),
                              covers.empty() ? eyes_[0].analysedConstants() : uploadAll(commands, covers)};
    commands.endStage("analysis");

    fit_.record(commands, receivers, settings_.spheres, casters ? casters->box.get() : nullptr);
    computeBarrier(commands);
    commands.endStage("fit");

    if (culling_) {
        auto& [tiles, lists] = *culling_;
        lists.reset(commands, tiles, true);
        tiles.record(commands, receivers, fit_, edited ? *casters->changes : gpu::BufferRange(), lists.header());
    } else {
        plain_->draw.aim(frame, surfaces[0].depth != nullptr, settings_);
        plain_->softening.measure(commands, receivers, fit_);
    }
    commands.barrier(gpu::kCompute, kHostsWork);
    commands.endStage("tiles");

    motion_.remember(frame, constants);
    constants_ = constants;
    eyeCount_ = surfaces.size();
    fate_ = device_.fate();
    casterVersion_ = casters ? casters->version : CasterVersion{};
    casters_ = std::move(casters);
    hostCasters_ = frame.host_casters != nullptr;
    progress_ = Progress::Fitted;
}

/// Takes up the new settings, once the frame has passed its checks.
glsl::Frame View::describe(const sunfit_frame& frame, sunfit_normal_encoding normals,
                           std::vector<glsl::Cover>& covers) {
    glsl::Frame constants = describeFrame(frame, normals, nextSettings_, device_.capabilities());
    covers = cutCovers(frame, nextSettings_.maxDistance, constants);
    if (std::exchange(settings_, nextSettings_) != nextSettings_) progress_ = Progress::Unknown;
    if (gpu::isDiscarded(fate_)) {
        progress_ = Progress::Unknown;
        exact_.reset();
    }
    if (progress_ == Progress::Unknown) motion_.forget();
    motion_.describe(frame, constants);
    constants.lookup.maps = stores(frame.host_casters != nullptr);
    constants.marks = glsl::kTileStates - constants_.marks;
    return constants;
}

/// The exact filter's mask takes the host's casters from the depth map, so then the managed ones stay out of it.
Rasterizers View::rasterizers(bool hostCasters) const {
    return settings_.exact && hostCasters ? allInCompute(device_.capabilities().kind) : settings_.rasterizers;
}

uint32_t View::stores(bool hostCasters) const {
    const Rasterizers who = rasterizers(hostCasters);
    const uint32_t managed =
        (who.smallInCompute ? glsl::kSunfitWordMap : 0) | (who.largeInCompute ? 0 : glsl::kSunfitDepthMap);
    return (settings_.maskOnly ? 0 : managed) | (hostCasters ? glsl::kSunfitDepthMap : 0);
}

void View::requireProgress(Progress needed, const char* otherwise) const {
    if (gpu::isDiscarded(fate_)) fail(SUNFIT_INVALID_ORDER, "the view's last fit was discarded, so it needs another");
    if (progress_ != needed) fail(SUNFIT_INVALID_ORDER, otherwise);
}

void View::requireSameCasters() const {
    if (casters_ && casters_->version != casterVersion_) {
        fail(SUNFIT_INVALID_ORDER, "the casters were updated after this view's fit");
    }
}

CasterPasses View::passes(gpu::Commands& commands) const {
    return {commands, device_.capabilities(), settings_, fit_, culling_->tiles, culling_->lists, casters_.get()};
}

/// What the CPU already knows to spoil every cached tile. The GPU finds the rest.
bool View::keepsNothing(const sunfit_frame& frame, const glsl::Frame& constants, const CasterBuffers* casters) const {
    const bool hostCasters = frame.host_casters != nullptr;
    const CasterVersion version = casters != nullptr ? casters->version : CasterVersion{};
    const bool changesListed = casters != nullptr && casters->changes && version.set == casterVersion_.set &&
                               version.edits == casterVersion_.edits + 1;
    return !settings_.caching || constants.forgetHistory != 0 || constants.sunMoved != 0 ||
           hostCasters != hostCasters_ || (hostCasters && !frame.host_casters_unchanged) ||
           (version != casterVersion_ && !changesListed);
}

/// Returns whether the maps are as the last frame left them.
bool View::prepareStorage(gpu::Commands& commands, const glsl::Frame& constants) {
    // Until the fit is recorded whole, nothing on the GPU can be trusted.
    const Progress last = std::exchange(progress_, Progress::Unknown);
    const MapLayout layout{settings_.resolution, settings_.cascadeCount, constants.lookup.maps,
                           settings_.atlas,      settings_.depthFormat,  settings_.softFormat};
    const bool newMaps = !maps_ || maps_->layout() != layout;
    if (newMaps) {
        // First, so that the stores which stay the same come back from the pool.
        maps_.reset();
        ++resourceVersion_;
        maps_ = std::make_unique<Maps>(pool_, layout);
    }
    if (last == Progress::Drawn && !newMaps && constants.lookup.tileShift == constants_.lookup.tileShift) return true;

    if (last == Progress::Unknown) fit_.reset(commands);
    if (culling_) culling_->tiles.reset(commands);
    maps_->clear(commands);
    commands.barrier(gpu::kTransfer, gpu::kCompute);
    return false;
}

void View::draw(gpu::Commands& commands, const HostDraw& drawHostCasters) {
    requireProgress(Progress::Fitted, "each draw needs a fit of its own before it");
    require(!hostCasters_ || drawHostCasters, "the frame has host_casters, but draw_host_casters is null");
    requireSameCasters();
    progress_ = Progress::Unknown;
    const HostDraw none;
    const HostDraw& drawHost = hostCasters_ ? drawHostCasters : none;
    if (culling_) {
        drawCulled(commands, drawHost);
    } else {
        renderPasses_ = plain_->draw.recordCascades(commands, constants_, fit_, *maps_, casters_.get(), drawHost);
        plain_->softening.record(commands, constants_, fit_, *maps_);
    }
    commands.barrier(gpu::kCompute, kHostsWork);
    if (!settings_.exact) casters_.reset();
    progress_ = Progress::Drawn;
}

void View::drawCulled(gpu::Commands& commands, const HostDraw& drawHostCasters) {
    CasterPasses intoMaps = passes(commands);
    if (settings_.maskOnly) intoMaps.casters = nullptr;
    // The host may have culled its casters since the fit.
    if (hostCasters_) commands.barrier(gpu::kAnyGpu, gpu::kAnyGpu);
    renderPasses_ = CasterDraw{intoMaps,
                               *maps_,
                               rasterizers(hostCasters_),
                               drawHostCasters,
                               constants_.redrawAll != 0 && constants_.frozenCascades == 0,
                               constants_.frozenCascades}
                        .record();
    recordSoftening(commands, constants_, fit_, culling_->tiles, *maps_);
}

void View::resolve(gpu::Commands& commands, size_t eye, const gpu::Image* mask) {
    requireProgress(Progress::Drawn, "the resolve comes after the view's fit and draw");
    require(eye < eyeCount_, "the frame has no second_eye");
    const Surfaces& surfaces = eyes_[eye].maskSurfaces();
    const glsl::Frame& frame = eyes_[eye].maskFrame();
    require(surfaces.depth != nullptr, "the fit had no depth, so there is no mask");
    const auto [x, y, width, height] = frame.camera.viewport;
    if (mask == nullptr && ensureImage(device_, mask_, maskImage(x + width, y + height), "mask")) ++resourceVersion_;
    // The view's own mask was last touched before the fit's barrier.
    if (mask != nullptr) commands.barrier(gpu::kAnyGpu, gpu::kCompute);
    const gpu::Image& target = mask != nullptr ? *mask : *mask_;
    if (settings_.exact) {
        requireSameCasters();
        if (!exact_) exact_.emplace(device_, maxListEntries_);
        exact_->record(passes(commands), {frame, surfaces, *maps_, hostCasters_, target});
    } else {
        exact_.reset();
        recordResolve(commands, frame, fit_.cascades(), *maps_, surfaces, target, device_.capabilities().inRuns);
    }
    commands.barrier(gpu::kCompute, kHostsWork);
    commands.endStage("resolve");
}

const Maps& View::maps() const {
    if (!maps_) fail(SUNFIT_INVALID_ORDER, "a view has no resources before its first fit");
    return *maps_;
}

sunfit_view_info View::info() const {
    const uint64_t drawingBytes =
        culling_ ? culling_->tiles.bytes() + culling_->lists.bytes() : plain_->draw.bytes() + plain_->softening.bytes();
    return {.map_bytes = maps_ ? maps_->bytes() : 0,
            .working_bytes =
                eyes_[0].bytes() + eyes_[1].bytes() + fit_.bytes() + drawingBytes + (exact_ ? exact_->bytes() : 0),
            .render_passes = renderPasses_};
}

}  // namespace sunfit::shadows
