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
}

void Fit::record(gpu::Commands& commands, const glsl::Frame& frame, gpu::BufferRange constants,
                 const Analysis& analysis, bool spheres, const gpu::Buffer* casterBox) const {
    if (spheres) {
        commands.dispatch({&shaders::boundSpheres},
                          {storage(constants), storage(*history_), storage(*state_), storage(*plan_)}, {});
    } else {
        recordBoxes(commands, frame, constants, analysis);
    }
    computeBarrier(commands);
    const gpu::BufferRange box =
        casterBox != nullptr ? *casterBox : commands.uploadValue(std::array<uint32_t, glsl::kBoxWords>{});
    commands.dispatch(
        {&shaders::fit},
        {storage(constants), storage(*history_), storage(*state_), storage(*plan_), storage(box), storage(*cascades_)},
        {});
}

void Fit::recordBoxes(gpu::Commands& commands, const glsl::Frame& frame, gpu::BufferRange constants,
                      const Analysis& analysis) const {
    commands.dispatch(
        {&shaders::plan, {frame.cascadeCount}},
        {storage(constants), storage(*history_), gpu::texture(analysis.regions()), storage(*state_), storage(*plan_)},
        {glsl::kCandidates});
    computeBarrier(commands);
    commands.dispatch({&shaders::boundReceivers, {frame.cascadeCount}},
                      {uniform(constants), uniform(*plan_), gpu::texture(analysis.blocks()),
                       gpu::texture(analysis.depth()), storage(*state_)},
                      {gpu::groupsFor(frame.regions[0], 2), frame.regions[1], analysis.slices()});
}

}  // namespace sunfit::shadows
