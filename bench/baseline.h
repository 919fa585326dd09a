// The techniques that sunfit is measured against. They share its filter and resolve pass, and nothing else.
#pragma once

#include "bench/map_drawer.h"
#include "bench/options.h"
#include "src/shadows/maps.h"

namespace sunfit::bench {

/// What an artist would set for a scene.
struct Tuning {
    double logWeight = 0.75;
    /// How far above a receiver a caster must be to shade it fully.
    double biasTexels = 2;
};

class Baseline final : public renderer::ShadowTechnique {
public:
    /// `technique` is Classic or Single; a single map has the texels of all `cascadeCount` together.
    Baseline(renderer::Headless& headless, const renderer::Model& model, Technique technique, uint32_t cascadeCount,
             uint32_t resolution);

    void record(gpu::Commands& commands, const renderer::FrameInputs& frame) override;
    renderer::ShadowWork work() const override { return work_; }

    const shadows::MapLayout& layout() const { return maps_.layout(); }

    Tuning tuning;

private:
    std::vector<scene::Box> fit(const renderer::FrameInputs& frame, const glm::dmat3& lightFromWorld) const;
    void resolve(gpu::Commands& commands, const renderer::FrameInputs& frame, glsl::SunfitFit& fit) const;

    gpu::Device& device_;
    Technique technique_;
    MapDrawer drawer_;
    shadows::ImagePool pool_;
    shadows::Maps maps_;
    renderer::ShadowWork work_;
};

}  // namespace sunfit::bench
