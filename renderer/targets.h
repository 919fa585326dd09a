// The images of one viewport.
#pragma once

#include "renderer/settings.h"
#include "src/gpu/gpu.h"

namespace sunfit::renderer {

/// What a frame holds beside opaque surfaces under one sun.
struct Extras {
    bool secondSun = false;
    bool fog = false;
    bool seeThrough = false;
};

/// A thread for each texel of its first layer.
gpu::Groups groupsOver(const gpu::Image& image);

struct Targets {
    /// Makes the images that these settings need, keeping those that already fit.
    void prepare(gpu::Device& device, const Settings& settings, Extras extras = {});

    gpu::Rect viewport;
    std::unique_ptr<gpu::Image> depth;
    std::unique_ptr<gpu::Image> triangleNormals;
    std::unique_ptr<gpu::Image> mask;
    // For colour pictures alone.
    std::unique_ptr<gpu::Image> colorOcclusion;
    std::unique_ptr<gpu::Image> normalRoughness;
    std::unique_ptr<gpu::Image> emissiveMetallic;
    std::unique_ptr<gpu::Image> opaque;
    /// Samples take turns to read one and write the other.
    std::array<std::unique_ptr<gpu::Image>, 2> sums;
    /// These four are a single texel where the frame has no use for them.
    std::unique_ptr<gpu::Image> secondMask;
    std::unique_ptr<gpu::Image> shafts;
    std::unique_ptr<gpu::Image> nearestLayerDepth;
    std::array<std::unique_ptr<gpu::Image>, 4> layers;
    /// Of each sun, on an API without compute.
    std::array<std::unique_ptr<gpu::Image>, 2> shaftSteps;
    /// For colour and cascades; the viewport's size.
    std::unique_ptr<gpu::Image> picture;
};

}  // namespace sunfit::renderer
