// The baselines' casters: culled on the CPU, and drawn with instanced, indexed draws.
#pragma once

#include "bench/chunks.h"
#include "renderer/headless.h"
#include "renderer/technique.h"

namespace sunfit::bench {

class MapDrawer {
public:
    /// Prepares the model's casters on all cores.
    MapDrawer(renderer::Headless& headless, const renderer::Model& model);

    /// One pass that clears `layer` of `map` and draws all that lies over it. Clip depth is 1 toward the sun; casters
    /// beyond that are clamped where the device can. Returns the number of triangles drawn.
    uint64_t draw(gpu::Commands& commands, const renderer::FrameInputs& frame, const glm::dmat4& clipFromWorld,
                  const gpu::Image& map, uint32_t layer);

private:
    struct Mesh {
        gpu::BufferRange positions;
        gpu::BufferRange uvAlphas;
        gpu::BufferRange indices;
        std::vector<Chunk> chunks;
    };

    struct Draw {
        uint32_t part = 0;
        uint32_t firstIndex = 0;
        uint32_t indexCount = 0;
        uint32_t firstInstance = 0;
        uint32_t instanceCount = 1;
        uint32_t deformedPlacement = scene::kNone;
    };

    void listPart(const renderer::Model& model, uint32_t part, const glm::dmat4& clipFromWorld);
    void listChunks(uint32_t part, const glm::dmat4& clipFromPart);
    void listInstance(Draw draw, const glm::dmat4& clipFromPart);
    void recordDraws(gpu::Commands& commands, const renderer::FrameInputs& frame) const;

    bool depthClamp_;
    renderer::Uploads uploads_;
    std::vector<Mesh> meshes_;  ///< One a part; empty where it does not cast.
    std::vector<uint32_t> partOrder_;
    std::vector<Draw> draws_;
    std::vector<renderer::InstanceRows> instances_;
};

}  // namespace sunfit::bench
