// sunfit's fit and mask around the baselines' chunks, which the host culls on the GPU and draws itself.
#pragma once

#include "bench/chunks.h"
#include "renderer/headless.h"
#include "renderer/library.h"
#include "renderer/technique.h"

namespace sunfit::bench {

class HostDrawn final : public renderer::ShadowTechnique {
public:
    /// Throws std::runtime_error on a device without indirect counts.
    HostDrawn(renderer::Headless& headless, const renderer::Model& model);

    void record(gpu::Commands& commands, const renderer::FrameInputs& frame) override;
    renderer::ShadowWork work() const override;

private:
    /// Draws that bind the same things: all that is rigid and opaque, one cut-out part, or one bent placement.
    struct Batch {
        uint32_t part = 0;  ///< The first.
        uint32_t deformedPlacement = scene::kNone;
        uint32_t firstDraw = 0;
        uint32_t drawCount = 0;
        gpu::BufferRange positions;
        gpu::BufferRange uvAlphas;
        gpu::BufferRange indices;
    };

    /// One chunk, and the placements that are its instances.
    struct Draw {
        Chunk chunk;
        uint32_t baseVertex = 0;
        uint32_t firstPlacement = 0;
        uint32_t placementCount = 0;
    };

    void addBatch(const renderer::Model& model, std::span<const uint32_t> parts, std::span<const ChunkedMesh> meshes,
                  uint32_t deformedPlacement);
    void cull(gpu::Commands& commands, const renderer::FrameInputs& frame, uint32_t cascadeCount);
    void drawCascade(gpu::Commands& commands, const renderer::FrameInputs& frame, uint32_t cascade) const;

    renderer::Headless& headless_;
    renderer::Handle<sunfit_context> context_;
    renderer::Handle<sunfit_view> view_{nullptr, sunfit_view_destroy};
    renderer::BorrowedMaps maps_;
    renderer::Uploads uploads_;
    std::vector<Batch> batches_;
    std::vector<Draw> draws_;
    std::unique_ptr<gpu::Buffer> arguments_;
    std::unique_ptr<gpu::Buffer> instances_;
    std::unique_ptr<gpu::Buffer> counter_;
    std::unique_ptr<gpu::Buffer> triangles_;
};

}  // namespace sunfit::bench
