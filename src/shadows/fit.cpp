#include "src/shadows/fit.h"

#include "shadow_shaders.h"

namespace sunfit::shadows {

using gpu::storage;
using gpu::uniform;

Fit::Fit(gpu::Device& device)
    : device_(device),
      state_(device.createBuffer(sizeof(glsl::FitState), gpu::Memory::Device, "fit state")),
      history_(device.createBuffer(sizeof(glsl::History), gpu::Memory::Device, "fit history")),
      plan_(device.createBuffer(sizeof(glsl::Plan), gpu::Memory::Device, "fit plan")),
      cascades_(device.createBuffer(sizeof(glsl::SunfitFit), gpu::Memory::Device, "fit")) {
    if (!device.capabilities().compute) planner_.emplace(device);
}

void Fit::reset(gpu::Commands& commands) const {
    commands.fill(*state_, 0);
    commands.fill(*history_, 0);
    // Only some filters write all of it.
    commands.fill(*cascades_, 0);
}

void Fit::record(gpu::Commands& commands, const Receivers& receivers, bool spheres, const gpu::Buffer* casterBox) {
    const glsl::Frame& frame = receivers.frame();
    const gpu::Binding constants = storage(receivers.constants());
    const gpu::Binding box =
        storage(casterBox != nullptr ? *casterBox : commands.uploadValue(std::array<uint32_t, glsl::kBoxWords>{}));
    if (spheres) {
        commands.dispatch({&shaders::boundSpheres},
                          {constants, storage(*history_), storage(*state_), storage(*plan_), box}, {});
    } else {
        const gpu::ComputeProgram plan{
            &shaders::plan,
            {frame.cascadeCount, frame.coverCount > 0, frame.lookup.softFilter == glsl::kSunfitPenumbras}};
        const std::vector bindings = {constants,
                                      storage(*history_),
                                      gpu::texture(receivers.eyes[0].analysis().regions()),
                                      storage(*state_),
                                      storage(*plan_),
                                      box,
                                      storage(receivers.covers)};
        if (planner_) {
            planner_->record(commands, plan, bindings);
        } else {
            commands.dispatch(plan, bindings, {glsl::kCandidates});
            if (!device_.capabilities().deviceFences) {
                computeBarrier(commands);
                commands.dispatch({&shaders::choosePlanAfter}, bindings, {});
            }
        }
    }
    recordBounds(commands, receivers, spheres);
    computeBarrier(commands);
    commands.dispatch({planner_ ? &shaders::fitSerially : &shaders::fit},
                      {constants, storage(*history_), storage(*state_), storage(*plan_), storage(*cascades_)}, {});
    // Without compute, each texel that a kernel writes runs all of it again.
    if (planner_) commands.fill(*state_, 0);
}

void Fit::recordBounds(gpu::Commands& commands, const Receivers& receivers, bool spheres) {
    const glsl::Frame& frame = receivers.frame();
    // The spheres hold the first eye's pixels already, unless some were too near to count.
    for (const Eye& eye : receivers.eyes.subspan(spheres && frame.nearestFitted == 1 ? 1 : 0))
        bound(commands, frame, eye, nullptr);
    if (frame.coverCount > 0) bound(commands, frame, receivers.eyes[0], &receivers.covers);
}

/// Of the eye's pixels, or with `covers` of those.
void Fit::bound(gpu::Commands& commands, const glsl::Frame& frame, const Eye& eye, const gpu::BufferRange* covers) {
    const gpu::Constants constants{frame.cascadeCount, frame.lookup.softFilter == glsl::kSunfitPenumbras};
    if (planner_) {
        const gpu::ComputeProgram kernel{covers != nullptr ? &shaders::gatherCovers : &shaders::gatherReceivers,
                                         constants};
        const auto [size, maxima] =
            maxima_.gather(device_, commands, kernel, uniform(*plan_), eye, covers, frame.cascadeCount + 1);
        commands.dispatch({&shaders::foldBounds, {frame.cascadeCount}}, {size, maxima, storage(*state_)}, {});
        return;
    }
    const auto run = [&](const gpu::Shader& kernel, gpu::Groups groups, const auto&... sources) {
        computeBarrier(commands);
        commands.dispatch({&kernel, constants},
                          {uniform(eye.analysedConstants()), uniform(*plan_), storage(*state_), sources...}, groups);
    };
    if (covers != nullptr) return run(shaders::boundCovers, {gpu::groupsFor(frame.coverCount, 128)}, storage(*covers));
    run(eye.analysis().inRuns() ? shaders::boundReceiversInRuns : shaders::boundReceivers,
        eye.analysis().groupsOverBlocks(2), gpu::texture(eye.analysis().blocks()),
        gpu::texture(eye.analysis().depth()));
}

}  // namespace sunfit::shadows
