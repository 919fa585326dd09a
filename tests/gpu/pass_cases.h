// Drawing into the layers of depth and colour arrays: the same cases for every graphics API.
#pragma once

#include "renderer/backend.h"

namespace sunfit::test {

/// The texels of one 4 x 2 layer.
using Layer = std::array<float, 8>;
using Layers = std::array<Layer, 3>;

inline constexpr std::array kPassFormats = {gpu::Format::Depth32, gpu::Format::R32Float};

/// Three layers are filled, and then one triangle is drawn into each of the pass's.
struct PassCase {
    std::string name;
    gpu::Pass pass;
    std::optional<gpu::ClearValue> clear;
    gpu::Cull cull = gpu::Cull::None;
    Layers expected{};

    bool needsLayerOutput() const { return pass.layerCount > 1; }
};

std::span<const PassCase> passCases();

struct Drawn {
    std::unique_ptr<gpu::Image> array;
    /// RGBA bytes that are the Layers, as a shader reads them. Browsers can read back no depth.
    std::unique_ptr<gpu::Image> bytes;
};

Drawn draw(renderer::Backend& backend, const PassCase& passCase, gpu::Format format);

}  // namespace sunfit::test
