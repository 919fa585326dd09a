#include "apps/viewer/frozen_fit.h"

#include "renderer/lighting.h"
#include "viewer_shaders.h"

namespace sunfit::viewer {
namespace {

/// The same cascades, for positions that count from `eye`.
glsl::SunfitFit countedFrom(const Fit& fit, const glm::dvec3& eye) {
    const auto move = [&](glsl::vec4& row) {
        row[3] += static_cast<float>(glm::dot(glm::dvec3(row[0], row[1], row[2]), eye - fit.camera.eye));
    };
    glsl::SunfitFit moved = fit.block;
    for (glsl::SunfitCascade& cascade : moved.cascades) {
        for (glsl::vec4* row : {&cascade.texelX, &cascade.texelY, &cascade.depth}) move(*row);
    }
    move(moved.lookup.viewDistance);
    // Behind the frozen camera these would turn negative, and sink receivers into themselves.
    moved.lookup.distanceError = {};
    moved.lookup.pixelWidth = {};
    return moved;
}

}  // namespace

void FrozenShadows::record(gpu::Commands& commands, const renderer::FrameInputs& frame) {
    const renderer::Targets& targets = frame.targets;
    movedFit_ = commands.uploadValue(countedFrom(fit_, frame.camera.eye));
    commands.dispatch(
        {&kFrozenMaskCompute},
        {gpu::uniform(commands.uploadValue(renderer::frameBlockOf(frame, 0, 1))), gpu::texture(*targets.depth),
         gpu::texture(*targets.triangleNormals), gpu::storageImage(*targets.mask), gpu::uniform(movedFit_),
         gpu::texture(*maps_.depths), maps_.wordBinding(), gpu::sampler()},
        {gpu::groupsFor(targets.viewport.width, renderer::kScreenGroupSide),
         gpu::groupsFor(targets.viewport.height, renderer::kScreenGroupSide)});
    commands.barrier(gpu::kCompute, gpu::kAnyGpu);
}

}  // namespace sunfit::viewer
