#include "tests/lights/rig.h"

#include <algorithm>

#include <glm/gtc/type_ptr.hpp>

#include "light_test_shaders.h"
#include "reference/ray_caster.h"

namespace sunfit::test {
namespace {

constexpr int kSide = 128;
constexpr int kPixels = kSide * kSide;

enum class Truth { NotScored, Shadowed, Lit };

Truth trace(const reference::RayCaster& rays, const reference::Hit& hit, const sunfit_light& light,
            const glm::dvec3& eye) {
    const glm::dvec3 toLight = glm::make_vec3(light.position) - eye - hit.position;
    const glm::dvec3 towardLight = glm::normalize(toLight);
    if (glm::length(toLight) > light.range || glm::dot(towardLight, hit.normal) < 0.1) return Truth::NotScored;
    const glm::dvec3 axis(glm::make_vec3(light.direction));
    if (light.cone_radians > 0 && -glm::dot(towardLight, glm::normalize(axis)) < std::cos(light.cone_radians)) {
        return Truth::NotScored;
    }
    const double clearShare =
        light.clearance / std::max({std::abs(toLight.x), std::abs(toLight.y), std::abs(toLight.z)});
    return rays.firstVisible({hit.position + 1e-4 * hit.normal, toLight, 0, 1 - clearShare}) ? Truth::Shadowed
                                                                                             : Truth::Lit;
}

bool sameAllAround(const std::vector<Truth>& truths, int pixel) {
    for (int step = 0; step < 25; ++step) {
        const int x = std::clamp(pixel % kSide + step % 5 - 2, 0, kSide - 1);
        const int y = std::clamp(pixel / kSide + step / 5 - 2, 0, kSide - 1);
        if (truths[y * kSide + x] != truths[pixel]) return false;
    }
    return true;
}

void score(const std::vector<Truth>& truths, const float* answers, Agreement& agreement) {
    for (int pixel = 0; pixel < kPixels; ++pixel) {
        if (truths[pixel] == Truth::NotScored) continue;
        const float error = std::abs(answers[pixel] - (truths[pixel] == Truth::Lit ? 1.0F : 0.0F));
        ++agreement.scored;
        agreement.shadowed += truths[pixel] == Truth::Shadowed;
        agreement.wrong += !(error < 0.5F);
        agreement.flawedInside += !(error < 0.02F) && sameAllAround(truths, pixel);
    }
}

}  // namespace

LightsTest::LightsTest(const sunfit_vk_limits& limits)
    : DeviceTest({.limits = limits}), context(renderer::createContext(headless)) {
    sunfit_lights* made = nullptr;
    renderer::require(sunfit_lights_create(context.get(), nullptr, &made));
    shadows.reset(made);
}

void LightsTest::addYard(const glm::dvec3& origin) {
    const glm::dmat4 at = scene::placedAt(origin);
    scene::addObject(scene, scene::planeMesh(40), at);
    scene::addObject(scene, scene::sphereMesh({1.2F, 1, 0.6F}, 0.6F, 96), at);
    const uint32_t pillar = scene::addMesh(scene, scene::boxMesh({3, 0, -0.3F}, {3.6F, 1.6F, 0.3F}));
    for (int i = 0; i < 8; ++i) scene::addInstance(scene, pillar, scene::placedAt(origin, 45 * i));

    scene::Material holed = scene::matte();
    holed.alphaMode = scene::AlphaMode::Mask;
    holed.baseColorTexture.image = scene::addImage(scene, {2, 1, {255, 255, 255, 255, 255, 255, 255, 0}});
    scene::addObject(scene, scene::planeMesh(1.6F, 1.2F), scene::placedAt(origin + glm::dvec3(-1.2, 0, 0)),
                     scene::addMaterial(scene, holed));
    view.eye += origin;
    view.target += origin;
}

void LightsTest::addLamps(int count, float range) {
    for (int i = 0; i < count; ++i) {
        const int row = i / 8;
        lights.push_back({.position = {i % 8 - 3.5, 2.5, row % 8 - 3.5}, .range = range});
    }
}

sunfit_status LightsTest::draw() {
    if (!model_) {
        // Both sides cast, so rays must meet both.
        for (scene::Material& material : scene.materials) material.doubleSided = true;
        casters_.emplace(headless, *context, model_.emplace(scene));
    }
    const std::vector<uint32_t> changed = model_->setTime(view.seconds);
    const renderer::Camera camera(view, {.width = 1024, .height = 1024}, model_->bounds());
    const sunfit_lights_frame frame{.camera = camera.declared,
                                    .lights = lights.data(),
                                    .light_count = static_cast<uint32_t>(lights.size()),
                                    .casters = casters_->handle(),
                                    .forget_history = forgetHistory};
    sunfit_status status = sunfit_lights_configure(shadows.get(), &settings);
    if (status != SUNFIT_OK) return status;
    headless.run([&](gpu::vulkan::VulkanCommands& commands) {
        renderer::require(sunfit_context_begin_frame(context.get(), headless.frame(), headless.frame() - 1));
        casters_->update(commands, changed);
        status = sunfit_vk_lights_draw(shadows.get(), commands.handle(), &frame);
    });
    return status;
}

std::vector<float> LightsTest::lookUp(const std::vector<glm::mat2x4>& probes) {
    sunfit_vk_lights_resources bound{};
    renderer::require(sunfit_vk_lights_get_resources(shadows.get(), &bound));
    const renderer::BorrowedRange table = renderer::borrow(headless.device(), bound.lights);
    const gpu::vulkan::VulkanImage atlas(bound.atlas.imageView, bound.atlas.imageLayout);
    const gpu::vulkan::VulkanImage words(bound.words.imageView, bound.words.imageLayout);
    const auto answers =
        headless.device().createBuffer(sizeof(float) * kPixels * lights.size(), gpu::Memory::Device, "");
    headless.run([&](gpu::Commands& commands) {
        commands.dispatch({&kProbeLights},
                          {gpu::storage(commands.upload(std::as_bytes(std::span(probes)))), gpu::storage(*answers),
                           gpu::storage(table.range()), gpu::texture(atlas), gpu::texture(words), gpu::sampler()},
                          {kPixels / 64, static_cast<uint32_t>(lights.size())});
    });
    return headless.read<float>(gpu::BufferRange(*answers));
}

float LightsTest::visibilityInAir(const glm::dvec3& point) {
    return lookUp(std::vector(kPixels, glm::mat2x4(glm::vec4(point - view.eye, 0), glm::vec4(0)))).front();
}

Agreement LightsTest::compare() {
    renderer::require(draw());
    const reference::Geometry geometry(scene, scene::poseAt(scene, view.seconds));
    const reference::RayCaster rays(geometry, view.eye);
    const glm::dmat3 axes = scene::worldFromCameraAxes(view);
    std::vector<std::optional<reference::Hit>> hits;
    std::vector<glm::mat2x4> probes;
    for (int pixel = 0; pixel < kPixels; ++pixel) {
        const glm::dvec2 clip = (glm::dvec2(glm::ivec2(pixel % kSide, pixel / kSide)) + 0.5) * (2.0 / kSide) - 1.0;
        const glm::dvec3 inView(clip * std::tan(glm::radians(view.fovDegrees) / 2), -1);
        const reference::Hit hit =
            hits.emplace_back(rays.firstVisible({.direction = axes * inView})).value_or(reference::Hit{});
        probes.emplace_back(glm::vec4(hit.position, 0), glm::vec4(hit.normal, 0));
    }

    Agreement agreement{.answers = lookUp(probes)};
    for (size_t light = 0; light < lights.size(); ++light) {
        std::vector<Truth> truths(kPixels);
        std::ranges::transform(hits, truths.begin(), [&](const std::optional<reference::Hit>& hit) {
            return hit ? trace(rays, *hit, lights[light], view.eye) : Truth::NotScored;
        });
        score(truths, &agreement.answers[light * kPixels], agreement);
    }
    std::printf("%d scored, %.1f%% shadowed, %.3f%% wrong, %d flawed inside, tiles of %u to %u\n", agreement.scored,
                100 * agreement.shadowedShare(), 100 * agreement.wrongShare(), agreement.flawedInside,
                info().smallest_tile, info().largest_tile);
    return agreement;
}

sunfit_lights_info LightsTest::info() const {
    sunfit_lights_info result{};
    renderer::require(sunfit_lights_get_info(shadows.get(), &result));
    return result;
}

sunfit_lights_counters LightsTest::counters() {
    sunfit_vk_lights_resources bound{};
    renderer::require(sunfit_vk_lights_get_resources(shadows.get(), &bound));
    return headless.read<sunfit_lights_counters>(renderer::borrow(headless.device(), bound.counters).range()).at(0);
}

}  // namespace sunfit::test
