// The images of one viewport.
#pragma once

#include "renderer/settings.h"
#include "src/gpu/gpu.h"

namespace sunfit::renderer {

struct Targets {
    /// Makes the images that these settings need, keeping those that already fit.
    void prepare(gpu::Device& device, const Settings& settings);

    gpu::Rect viewport;
    std::unique_ptr<gpu::Image> depth;
    std::unique_ptr<gpu::Image> triangleNormals;
    std::unique_ptr<gpu::Image> mask;
    // For colour pictures alone.
    std::unique_ptr<gpu::Image> colorOcclusion;
    std::unique_ptr<gpu::Image> normalRoughness;
    std::unique_ptr<gpu::Image> emissiveMetallic;
    std::unique_ptr<gpu::Image> sums;
    /// For colour and cascades; the viewport's size.
    std::unique_ptr<gpu::Image> picture;
};

}  // namespace sunfit::renderer
