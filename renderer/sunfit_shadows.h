// Shadows by sunfit: fit, draw, resolve.
#pragma once

#include "renderer/technique.h"

namespace sunfit::renderer {

class SunfitShadows final : public ShadowTechnique {
public:
    SunfitShadows(Backend& backend, sunfit_context& context);

    void record(gpu::Commands& commands, const FrameInputs& frame) override;
    /// The same, with another description of the frame, or another image of its depth, than the renderer's own.
    void record(gpu::Commands& commands, const FrameInputs& frame, const sunfit_frame& declared,
                const gpu::Image& depth);
    /// The two halves of `record`.
    void drawMaps(gpu::Commands& commands, const FrameInputs& frame, const sunfit_frame& declared,
                  const gpu::Image& depth);
    void resolve(gpu::Commands& commands, const gpu::Image& mask);
    ShadowWork work() const override;
    gpu::BufferRange fitBuffer() const override { return maps_.fit.range(); }

    /// As the last frame drew them.
    const BorrowedMaps& maps() const { return maps_; }

private:
    Backend& backend_;
    Handle<sunfit_view> view_{nullptr, sunfit_view_destroy};
    BorrowedMaps maps_;
    std::unique_ptr<gpu::Buffer> counters_;
};

}  // namespace sunfit::renderer
