// A deferred renderer that uses sunfit through its public header, like any host.
#pragma once

#include "renderer/lights.h"
#include "renderer/sunfit_shadows.h"

namespace sunfit::renderer {

inline uint32_t sampleCountOf(const Settings& settings) {
    return settings.show == Show::Color ? std::max(settings.samples, 1U) : 1;
}

inline uint32_t channelsOf(Show show) { return show == Show::Mask ? 1 : 3; }

/// The first `channels` bytes of each texel in a part of an image.
std::vector<uint8_t> pixelsWithin(std::span<const uint8_t> texels, uint32_t rowTexels, uint32_t texelBytes,
                                  const gpu::Rect& part, uint32_t channels);

///     Renderer renderer(backend, scene);
///     const Frame frame = renderer.render(view, {.width = 320, .height = 180});
///
/// Failures throw std::runtime_error.
class Renderer {
public:
    /// Keeps references to the first two. Renderers that are given one `context` share sunfit's pipelines.
    Renderer(Backend& backend, const scene::Scene& scene, std::shared_ptr<sunfit_context> context = {});
    Renderer(Backend& backend, scene::Scene&& scene, std::shared_ptr<sunfit_context> context = {}) = delete;

    /// The next frame of the viewport, with the scene posed at the view's time. `technique`, if given, makes the mask
    /// in sunfit's place; it has no cascades to show.
    Frame render(const scene::View& view, const Settings& settings, ShadowTechnique* technique = nullptr);

    /// One of the `sampleCountOf(settings)` frames that `render` is made of, which come in order. The picture so far
    /// stays on the GPU, in `targets`.
    Statistics renderSample(const scene::View& view, const Settings& settings, uint32_t sample, Targets& targets,
                            ShadowTechnique* technique = nullptr);

    const Model& model() const { return model_; }
    const SunfitShadows& shadows() const { return shadows_; }

private:
    Statistics runFrame(const scene::View& view, const Settings& settings, uint32_t sample, Targets& targets,
                        ShadowTechnique& technique);
    /// What the first sun's mask leaves: the second sun, fog and see-through surfaces.
    void shadowTheRest(gpu::Commands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock,
                       bool mapsAreDrawn);
    void readPixels(Frame& frame, Show show);

    Backend& backend_;
    Model model_;
    std::shared_ptr<sunfit_context> context_;
    Casters casters_;
    SunfitShadows shadows_;
    std::optional<SunfitShadows> secondShadows_;
    /// The first sun's maps, when another technique makes the mask.
    std::optional<SunfitShadows> spareShadows_;
    Assets assets_;
    Targets targets_;
    std::unique_ptr<Lights> lights_;  ///< Null for a scene with no spot or point light.
};

}  // namespace sunfit::renderer
