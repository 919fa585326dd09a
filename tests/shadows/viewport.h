// Renders frames of a scene, and reads back all that a test may ask of them.
#pragma once

#include "renderer/headless.h"
#include "renderer/renderer.h"
#include "src/shadows/layouts.h"

namespace sunfit::test {

/// A validated device with one sunfit context, so that each pipeline is compiled once.
struct Device {
    explicit Device(renderer::HeadlessOptions options = {});

    /// Both last until the last test has run. The plain one has none of the optional features.
    static Device& shared();
    static Device& plain();

    renderer::Headless headless;
    std::shared_ptr<sunfit_context> context;
};

/// One frame. Points are in the world, and pixel centres are at halves.
struct Shot {
    glm::dvec2 pixelOf(const glm::dvec3& point) const;
    /// What each pixel but the sky's sees. Needs reversed float depth.
    std::vector<glm::dvec3> visiblePoints() const;
    /// The triangle's own, as the renderer drew it.
    glm::vec3 normalAt(glm::uvec2 pixel) const;
    double distanceOf(const glm::dvec3& point) const { return glm::dot(camera.eye - point, camera.worldFromAxes[2]); }
    bool shows(const glm::dvec3& point) const;
    /// From 0 to 1, between the four nearest pixels. Throws unless the picture shows the point.
    double visibilityAt(const glm::dvec3& point) const;

    std::span<const glsl::SunfitCascade> cascades() const { return {fit.cascades, fit.cascadeCount}; }
    glm::dvec2 texelOf(const glsl::SunfitCascade& cascade, const glm::dvec3& point) const;
    /// Whether a filter at the point stays inside the cascade.
    bool holds(const glsl::SunfitCascade& cascade, const glm::dvec3& point) const;
    /// The finest cascade that holds the point, or null.
    const glsl::SunfitCascade* cascadeAt(const glm::dvec3& point) const;
    /// The sum of a texel's sides in that cascade; infinite with none.
    double texelSidesMetersAt(const glm::dvec3& point) const;

    const sunfit_counters& counters() const { return mask.statistics.work.counters; }

    scene::View view;
    renderer::Settings settings;
    renderer::Camera camera;
    renderer::Frame mask;
    glsl::SunfitFit fit{};
    std::vector<float> depths;      ///< Of the whole image; empty unless they are floats.
    std::vector<uint32_t> normals;  ///< Of the whole image, packed.
};

/// What sunfit gets in place of the renderer's own inputs.
struct Substitutes {
    std::function<void(sunfit_frame&)> editFrame;
    std::vector<float> depths;  ///< Given in a colour image, which can hold any float.
};

class Viewport final : renderer::ShadowTechnique {
public:
    /// Keeps a reference to `scene`.
    explicit Viewport(const scene::Scene& scene, Device& device = Device::shared());

    /// The next frame. A fit that is not finite fails the test.
    Shot render(const scene::View& view, const renderer::Settings& settings, Substitutes substitutes = {});

private:
    void record(gpu::Commands& commands, const renderer::FrameInputs& frame) override;
    renderer::ShadowWork work() const override { return shadows_.work(); }

    renderer::Headless& headless_;
    renderer::Renderer renderer_;
    renderer::SunfitShadows shadows_;
    Substitutes substitutes_;
    const renderer::Targets* targets_ = nullptr;
};

}  // namespace sunfit::test
