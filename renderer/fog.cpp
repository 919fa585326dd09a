#include "renderer/fog.h"

#include <algorithm>

#include "renderer_shaders.h"

namespace sunfit::renderer {

double shaftMetersOf(const Settings& settings, const Camera& camera, const scene::Box& sceneBounds) {
    if (settings.fogPerMeter <= 0 || (settings.show != Show::Color && settings.show != Show::Nothing)) return 0;
    // A fiftieth of the light comes from beyond this optical depth.
    constexpr double kDeepest = 4;
    const double visibleMeters = kDeepest / settings.fogPerMeter;
    if (sceneBounds.empty()) return std::min(visibleMeters, 1.0);
    // Shadows reach out of the scene, but seldom much further than it is wide.
    const double sceneMeters = glm::distance(camera.eye, (sceneBounds.min + sceneBounds.max) / 2.0) +
                               2 * glm::distance(sceneBounds.min, sceneBounds.max);
    return std::max(std::min(visibleMeters, sceneMeters), 1e-6);
}

glm::uvec2 shaftColumnsFor(glm::uvec2 pixels) {
    // Shafts are soft, so a large picture needs no more rays than a modest one.
    constexpr double kMostColumns = 480 * 270;
    const double pixelsPerColumn = std::max(std::sqrt(pixels.x / kMostColumns * pixels.y), 2.0);
    return glm::ceil(glm::dvec2(pixels) / pixelsPerColumn);
}

void traceShafts(gpu::Commands& commands, const Targets& targets, gpu::BufferRange frameBlock,
                 std::span<const BorrowedMaps* const> suns) {
    const bool inSteps = targets.shaftSteps[0] != nullptr;
    gpu::Groups groups = groupsOver(*targets.shafts);
    if (inSteps) groups.z = kShaftLayers;
    for (uint32_t sun = 0; sun < suns.size(); ++sun) {
        const BorrowedMaps& maps = *suns[sun];
        commands.dispatch(
            {inSteps ? &kShaftStepsCompute : &kShaftsCompute, {sun}},
            {gpu::uniform(frameBlock), gpu::storageImage(inSteps ? *targets.shaftSteps[sun] : *targets.shafts),
             gpu::uniform(maps.fit.range()), gpu::texture(*maps.depths), maps.wordBinding(), gpu::sampler()},
            groups);
        commands.barrier(gpu::kCompute, gpu::kCompute | gpu::kGraphics);
    }
    if (!inSteps) return;
    groups.z = targets.shafts->desc().layers;
    commands.dispatch({&kShaftSumsCompute},
                      {gpu::uniform(frameBlock), gpu::storageImage(*targets.shafts),
                       gpu::texture(*targets.shaftSteps[0]), gpu::texture(*targets.shaftSteps[suns.size() - 1])},
                      groups);
}

}  // namespace sunfit::renderer
