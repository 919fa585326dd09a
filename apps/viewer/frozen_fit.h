// Shadows from the maps of another camera, which shows what they hold and what they leave out.
#pragma once

#include "renderer/sunfit_shadows.h"
#include "src/shadows/layouts.h"

namespace sunfit::viewer {

using renderer::BorrowedMaps;

/// A copy of the fit on the CPU.
struct Fit {
    glsl::SunfitFit block{};
    scene::View camera;  ///< Its rows count from this eye.
};

class FrozenShadows final : public renderer::ShadowTechnique {
public:
    /// Keeps references to both.
    FrozenShadows(const Fit& fit, const BorrowedMaps& maps) : fit_(fit), maps_(maps) {}

    void record(gpu::Commands& commands, const renderer::FrameInputs& frame) override;
    renderer::ShadowWork work() const override { return {}; }
    gpu::BufferRange fitBuffer() const override { return movedFit_; }

private:
    const Fit& fit_;
    const BorrowedMaps& maps_;
    gpu::BufferRange movedFit_;
};

}  // namespace sunfit::viewer
