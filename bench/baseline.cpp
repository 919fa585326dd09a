#include "bench/baseline.h"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "bench/fits.h"
#include "src/shadows/resolve.h"

namespace sunfit::bench {
namespace {

shadows::MapLayout layoutOf(Technique technique, uint32_t cascadeCount, uint32_t resolution) {
    if (technique == Technique::Classic) return {resolution, cascadeCount, glsl::kSunfitDepthMap};
    return {static_cast<uint32_t>(std::lround(resolution * std::sqrt(cascadeCount))), 1, glsl::kSunfitDepthMap};
}

/// Takes the light-space box to one that starts at `low` and has `size`.
glm::dmat4 fitInto(const scene::Box& box, const glm::dvec3& low, const glm::dvec3& size) {
    return glm::translate(glm::scale(glm::translate(glm::dmat4(1), low), size / (box.max - box.min)), -box.min);
}

glsl::SunfitCascade cascadeOf(const scene::Box& box, const glm::dmat4& lightFromRelative, double resolution,
                              double biasTexels) {
    const glm::dvec3 texels(resolution, resolution, 1);
    const glm::mat4 texelFromRelative(fitInto(box, glm::dvec3(0), texels) * lightFromRelative);
    const auto row = [&](int index) { return std::bit_cast<glsl::vec4>(glm::row(texelFromRelative, index)); };
    const glm::vec3 metersPerStep((box.max - box.min) / texels);
    return {.texelX = row(0),
            .texelY = row(1),
            .depth = row(2),
            .metersPerTexel = {metersPerStep.x, metersPerStep.y},
            .depthPerMeter = 1 / metersPerStep.z,
            .rampMeters = static_cast<float>(biasTexels) * std::max(metersPerStep.x, metersPerStep.y)};
}

}  // namespace

Baseline::Baseline(renderer::Headless& headless, const renderer::Model& model, Technique technique,
                   uint32_t cascadeCount, uint32_t resolution)
    : device_(headless.device()),
      technique_(technique),
      drawer_(headless, model),
      pool_(device_),
      maps_(pool_, layoutOf(technique, cascadeCount, resolution)) {}

std::vector<scene::Box> Baseline::fit(const renderer::FrameInputs& frame, const glm::dmat3& lightFromWorld) const {
    if (!frame.view.towardSun) return {};
    const FitInputs inputs{frame.model, frame.view, frame.camera, lightFromWorld, layout().resolution};
    return technique_ == Technique::Classic ? fitClassic(inputs, layout().cascadeCount, tuning.logWeight)
                                            : fitSingle(inputs);
}

void Baseline::record(gpu::Commands& commands, const renderer::FrameInputs& frame) {
    const glm::dmat4 lightFromWorld(lightFromWorldOf(frame.view.towardSun.value_or(glm::dvec3(0, 1, 0))));
    const glm::dmat4 lightFromRelative = glm::translate(lightFromWorld, frame.camera.eye);
    glsl::SunfitFit fitted{};
    uint64_t triangles = 0;
    for (const scene::Box& box : fit(frame, lightFromWorld)) {
        const uint32_t layer = fitted.cascadeCount++;
        fitted.cascades[layer] = cascadeOf(box, lightFromRelative, layout().resolution, tuning.biasTexels);
        const glm::dmat4 clipFromWorld = fitInto(box, {-1, -1, 0}, {2, 2, 1}) * lightFromWorld;
        triangles += drawer_.draw(commands, frame, clipFromWorld, maps_.depths(), layer);
    }
    commands.endStage("draw");
    resolve(commands, frame, fitted);
    commands.endStage("resolve");
    work_ = {.info = {.map_bytes = maps_.bytes(), .render_passes = fitted.cascadeCount},
             .counters = {.triangles_rasterized = static_cast<uint32_t>(std::min<uint64_t>(triangles, UINT32_MAX))}};
}

void Baseline::resolve(gpu::Commands& commands, const renderer::FrameInputs& frame, glsl::SunfitFit& fit) const {
    // Of sunfit's settings the baselines share only the width of the filter, which is PCF3 where sunfit's is not a PCF.
    const sunfit_settings& wanted = frame.settings.shadows;
    shadows::Settings settings({.resolution = layout().resolution,
                                .filter = wanted.filter <= SUNFIT_FILTER_PCF5 ? wanted.filter : SUNFIT_FILTER_PCF3,
                                .max_distance = wanted.max_distance},
                               device_.capabilities());
    settings.cascadeCount = fit.cascadeCount;
    const shadows::Surfaces surfaces{frame.targets.depth.get(),
                                     frame.settings.giveNormals ? frame.targets.triangleNormals.get() : nullptr};
    const glsl::Frame constants =
        shadows::describeFrame(frame.declared(), surfaces.normalEncoding, settings, device_.capabilities());
    fit.lookup = constants.lookup;
    shadows::recordResolve(commands, constants, commands.uploadValue(fit), maps_, surfaces, *frame.targets.mask);
    commands.barrier(gpu::kCompute, gpu::kAnyGpu);
}

}  // namespace sunfit::bench
