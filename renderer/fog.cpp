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

void traceShafts(gpu::Commands& commands, const Targets& targets, gpu::BufferRange frameBlock, uint32_t sun,
                 const BorrowedMaps& maps) {
    const gpu::ImageDesc& size = targets.shafts->desc();
    commands.dispatch({&kShaftsCompute, {sun}},
                      {gpu::uniform(frameBlock), gpu::storageImage(*targets.shafts), gpu::uniform(maps.fit.range()),
                       gpu::texture(*maps.depths), maps.wordBinding(), gpu::sampler()},
                      {gpu::groupsFor(size.width, kScreenGroupSide), gpu::groupsFor(size.height, kScreenGroupSide)});
    commands.barrier(gpu::kCompute, gpu::kCompute | gpu::kGraphics);
}

}  // namespace sunfit::renderer
