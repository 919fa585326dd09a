#include "renderer/sunfit_shadows.h"

namespace sunfit::renderer {

SunfitShadows::SunfitShadows(Backend& backend, sunfit_context& context) : backend_(backend) {
    sunfit_view* view = nullptr;
    require(sunfit_view_create(&context, nullptr, &view));
    view_.reset(view);
}

void SunfitShadows::record(gpu::Commands& commands, const FrameInputs& frame) {
    record(commands, frame, frame.declared(), *frame.targets.depth);
}

void SunfitShadows::record(gpu::Commands& commands, const FrameInputs& frame, const sunfit_frame& declared,
                           const gpu::Image& depth) {
    drawMaps(commands, frame, declared, depth);
    resolve(commands, *frame.targets.mask);

    if (maps_.counters.range().buffer == nullptr) return;
    if (!counters_) counters_ = backend_.device().createBuffer(sizeof(sunfit_counters), gpu::Memory::Readback);
    commands.copy(maps_.counters.range(), *counters_, 0);
}

void SunfitShadows::drawMaps(gpu::Commands& commands, const FrameInputs& frame, const sunfit_frame& declared,
                             const gpu::Image& depth) {
    const gpu::Image* normals = frame.settings.giveNormals ? frame.targets.triangleNormals.get() : nullptr;
    sunfit_settings settings = frame.settings.shadows;
    if (frame.needsMaps()) settings.mask_only = false;

    require(sunfit_view_configure(view_.get(), &settings));
    require(backend_.fitView(commands, *view_, declared, &depth, normals));
    require(backend_.drawView(commands, *view_));
    require(backend_.viewResources(*view_, maps_));
}

void SunfitShadows::resolve(gpu::Commands& commands, const gpu::Image& mask) {
    require(backend_.resolveView(commands, *view_, mask));
}

ShadowWork SunfitShadows::work() const {
    ShadowWork work;
    require(sunfit_view_get_info(view_.get(), &work.info));
    if (counters_) std::memcpy(&work.counters, counters_->mapped(), sizeof work.counters);
    return work;
}

}  // namespace sunfit::renderer
