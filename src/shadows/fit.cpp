#include "src/shadows/fit.h"

#include "shadow_shaders.h"

namespace sunfit::shadows {

using gpu::storage;
using gpu::uniform;

Fit::Fit(gpu::Device& device)
    : state_(device.createBuffer(sizeof(glsl::FitState), gpu::Memory::Device, "fit state")),
      history_(device.createBuffer(sizeof(glsl::History), gpu::Memory::Device, "fit history")),
      plan_(device.createBuffer(sizeof(glsl::Plan), gpu::Memory::Device, "fit plan")),
      cascades_(device.createBuffer(sizeof(glsl::SunfitFit), gpu::Memory::Device, "fit")) {}

void Fit::reset(gpu::Commands& commands) const {
    commands.fill(*state_, 0);
    commands.fill(*history_, 0);
    // Only some filters write all of it.
    commands.fill(*cascades_, 0);
}

void Fit::record(gpu::Commands& commands, const Receivers& receivers, bool spheres,
                 const gpu::Buffer* casterBox) const {
    const glsl::Frame& frame = receivers.frame();
    const gpu::Binding constants = storage(receivers.constants());
    const gpu::Binding box =
        storage(casterBox != nullptr ? *casterBox : commands.uploadValue(std::array<uint32_t, glsl::kBoxWords>{}));
    if (spheres) {
        commands.dispatch({&shaders::boundSpheres},
                          {constants, storage(*history_), storage(*state_), storage(*plan_), box}, {});
    } else {
        commands.dispatch(
            {&shaders::plan,
             {frame.cascadeCount, frame.coverCount > 0, frame.lookup.softFilter == glsl::kSunfitPenumbras}},
            {constants, storage(*history_), gpu::texture(receivers.eyes[0].analysis().regions()), storage(*state_),
             storage(*plan_), box, storage(receivers.covers)},
            {glsl::kCandidates});
    }
    recordBounds(commands, receivers, spheres);
    computeBarrier(commands);
    commands.dispatch({&shaders::fit},
                      {constants, storage(*history_), storage(*state_), storage(*plan_), storage(*cascades_)}, {});
}

void Fit::recordBounds(gpu::Commands& commands, const Receivers& receivers, bool spheres) const {
    const glsl::Frame& frame = receivers.frame();
    const auto bound = [&](const gpu::Shader& kernel, const Eye& eye, gpu::Groups groups, const auto&... sources) {
        computeBarrier(commands);
        commands.dispatch({&kernel, {frame.cascadeCount, frame.lookup.softFilter == glsl::kSunfitPenumbras}},
                          {uniform(eye.analysedConstants()), uniform(*plan_), storage(*state_), sources...}, groups);
    };
    // The spheres hold the first eye's pixels already, unless some were too near to count.
    for (const Eye& eye : receivers.eyes.subspan(spheres && frame.nearestFitted == 1 ? 1 : 0)) {
        const glsl::uvec2 regions = eye.analysedFrame().regions;
        bound(shaders::boundReceivers, eye, {gpu::groupsFor(regions[0], 2), regions[1], eye.analysis().slices()},
              gpu::texture(eye.analysis().blocks()), gpu::texture(eye.analysis().depth()));
    }
    if (frame.coverCount > 0)
        bound(shaders::boundCovers, receivers.eyes[0], {gpu::groupsFor(frame.coverCount, 128)},
              storage(receivers.covers));
}

}  // namespace sunfit::shadows
