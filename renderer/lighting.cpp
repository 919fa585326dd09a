#include "renderer/lighting.h"

#include <algorithm>

#include "renderer/fog.h"
#include "renderer_shaders.h"

namespace sunfit::renderer {
namespace {

/// What screen.glsl declares, and then `others`.
std::vector<gpu::Binding> screenBindings(const Targets& targets, gpu::BufferRange frameBlock, gpu::Bindings others) {
    std::vector bindings = {gpu::uniform(frameBlock), gpu::texture(*targets.depth),
                            gpu::texture(*targets.triangleNormals), gpu::texture(*targets.mask)};
    bindings.insert(bindings.end(), others.begin(), others.end());
    return bindings;
}

glm::vec3 sunColorOf(const FrameInputs& frame) {
    if (!frame.view.towardSun) return glm::vec3(0);
    const std::optional<scene::Sun>& sun = frame.model.scene().sun;
    return sun ? sun->color : glm::vec3(1, 0.94F, 0.84F);
}

glm::vec3 secondSunColorOf(const FrameInputs& frame) {
    if (!frame.view.towardSecondSun) return glm::vec3(0);
    const std::optional<scene::Sun>& sun = frame.model.scene().secondSun;
    return sun ? sun->color : glm::vec3(0.3F, 0.42F, 0.7F);
}

}  // namespace

FrameBlock frameBlockOf(const FrameInputs& frame, uint32_t sample, uint32_t sampleCount) {
    const Camera& camera = frame.camera;
    const gpu::Rect& viewport = frame.targets.viewport;
    FrameBlock block{.clipFromRelative = camera.clipFromRelative,
                     .relativeFromClip = glm::inverse(camera.clipFromRelative),
                     .viewportOrigin = {viewport.x, viewport.y},
                     .viewportSize = {viewport.width, viewport.height},
                     .cameraBack = camera.worldFromAxes[2],
                     .orthographic = frame.view.orthoHeightMeters.has_value(),
                     .towardSun = frame.view.towardSun.value_or(glm::dvec3(0, 1, 0)),
                     .backgroundDepth = camera.backgroundDepth(),
                     .sunColor = sunColorOf(frame),
                     .sampleIndex = sample,
                     .sampleCount = sampleCount,
                     .night = frame.model.scene().night ? 1.0F : 0.0F};
    block.seeThrough = !frame.seeThroughBoxes.empty();
    block.towardSecondSun = frame.view.towardSecondSun.value_or(glm::dvec3(0, 1, 0));
    block.secondSunColor = secondSunColorOf(frame);
    block.fogPerMeter = frame.settings.fogPerMeter;
    block.shaftMeters = static_cast<float>(frame.shaftMeters);
    block.shaftColumns = shaftColumnsFor({viewport.width, viewport.height});
    constexpr double kFogAboveSceneMeters = 100;
    block.fogTopMeters =
        static_cast<float>(std::max(frame.model.bounds().max.y - camera.eye.y, 0.0) + kFogAboveSceneMeters);
    // Only the air within the scene is hazy, and thinly in a large one, so that no choice of unit washes a model out.
    if (const scene::Box& bounds = frame.model.bounds(); !bounds.empty()) {
        constexpr double kThickestAirMeters = 2000;
        const double acrossMeters = glm::distance(bounds.min, bounds.max);
        block.hazeStartMeters =
            static_cast<float>(glm::distance(camera.eye, glm::clamp(camera.eye, bounds.min, bounds.max)));
        block.hazePerMeter = static_cast<float>(1 / std::max(kThickestAirMeters, 2 * acrossMeters));
    }
    return block;
}

void lightScene(gpu::Commands& commands, const Targets& targets, gpu::BufferRange frameBlock, uint32_t sample,
                const Lights* lights) {
    std::vector bindings = screenBindings(
        targets, frameBlock,
        {gpu::storageImage(*targets.opaque), gpu::texture(*targets.colorOcclusion),
         gpu::texture(*targets.normalRoughness), gpu::texture(*targets.emissiveMetallic),
         gpu::texture(*targets.secondMask), gpu::texture(*targets.shafts), gpu::sampler({.linear = true})});
    if (lights != nullptr) {
        for (const gpu::Binding& binding : lights->bindings()) bindings.push_back(binding);
    }
    const gpu::Groups groups = groupsOver(*targets.picture);
    commands.dispatch({lights != nullptr ? &kLightingWithLightsCompute : &kLightingCompute}, bindings, groups);
    commands.barrier(gpu::kCompute, gpu::kCompute);
    commands.dispatch({&kComposeCompute},
                      screenBindings(targets, frameBlock,
                                     {gpu::texture(*targets.opaque), gpu::texture(*targets.sums[(sample + 1) % 2]),
                                      gpu::storageImage(*targets.sums[sample % 2]), gpu::storageImage(*targets.picture),
                                      gpu::texture(*targets.layers[0]), gpu::texture(*targets.layers[1]),
                                      gpu::texture(*targets.layers[2]), gpu::texture(*targets.layers[3])}),
                      groups);
}

void tintCascades(gpu::Commands& commands, const Targets& targets, gpu::BufferRange frameBlock, gpu::BufferRange fit) {
    commands.dispatch({&kCascadesCompute},
                      screenBindings(targets, frameBlock, {gpu::storageImage(*targets.picture), gpu::uniform(fit)}),
                      groupsOver(*targets.picture));
}

}  // namespace sunfit::renderer
