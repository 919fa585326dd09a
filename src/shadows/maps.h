// A view's shadow maps: one layer for each cascade, in up to two stores.
#pragma once

#include "src/shadows/resources.h"

namespace sunfit::shadows {

inline constexpr gpu::Format kDepthMapFormat = gpu::Format::Depth32;

struct MapLayout {
    uint32_t resolution = 0;
    uint32_t cascadeCount = 0;
    uint32_t stores = 0;  ///< Of glsl::kSunfitDepthMap and glsl::kSunfitWordMap.

    bool operator==(const MapLayout&) const = default;
};

/// A store that the layout leaves out is a single texel, so that shaders bind the same things whichever rasteriser ran.
class Maps {
public:
    Maps(gpu::Device& device, const MapLayout& layout);

    void clear(gpu::Commands& commands) const;

    const MapLayout& layout() const { return layout_; }
    bool hasDepths() const { return (layout_.stores & glsl::kSunfitDepthMap) != 0; }
    bool hasWords() const { return (layout_.stores & glsl::kSunfitWordMap) != 0; }
    const gpu::Image& depths() const { return *depths_; }
    const gpu::Image& words() const { return *words_; }
    uint64_t bytes() const;

private:
    MapLayout layout_;
    ImagePointer depths_;
    ImagePointer words_;
};

}  // namespace sunfit::shadows
