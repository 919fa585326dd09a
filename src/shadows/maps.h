// A view's shadow maps: a square for each cascade, in up to two stores, and what a soft filter makes of them.
#pragma once

#include "src/shadows/image_pool.h"

namespace sunfit::shadows {

/// How many cascades stand side by side in an atlas; its rows are then all full.
constexpr uint32_t atlasColumns(uint32_t cascadeCount) {
    return cascadeCount % 2 == 0 && cascadeCount > 2 ? cascadeCount / 2 : cascadeCount;
}

struct MapLayout {
    uint32_t resolution = 0;
    uint32_t cascadeCount = 0;
    uint32_t stores = 0;  ///< Of glsl::kSunfitDepthMap and glsl::kSunfitWordMap.
    bool atlas = false;
    gpu::Format depthFormat = gpu::Format::Depth32;
    /// Four moments for each texel, R32Float for one depth for each tile, or none.
    gpu::Format softFormat = gpu::Format::None;

    /// Where a cascade lies within its layer.
    gpu::Rect squareOf(uint32_t cascade) const;
    gpu::ImageDesc imageOf(gpu::Format format, gpu::ImageUse use) const;

    bool operator==(const MapLayout&) const = default;
};

/// A store that the layout leaves out is a single texel, so that shaders bind the same things whatever the settings.
class Maps {
public:
    Maps(ImagePool& pool, const MapLayout& layout);
    Maps(const Maps&) = delete;
    Maps& operator=(const Maps&) = delete;
    ~Maps();

    void clear(gpu::Commands& commands) const;

    const MapLayout& layout() const { return layout_; }
    bool hasDepths() const { return (layout_.stores & glsl::kSunfitDepthMap) != 0; }
    bool hasWords() const { return (layout_.stores & glsl::kSunfitWordMap) != 0; }
    const gpu::Image& depths() const { return *depths_; }
    const gpu::Image& words() const { return *words_; }
    /// The depth map where there is no soft filter.
    const gpu::Image& soft() const { return soft_ ? *soft_ : *depths_; }
    uint64_t bytes() const;

private:
    ImagePool& pool_;
    MapLayout layout_;
    ImagePointer depths_;
    ImagePointer words_;
    ImagePointer soft_;
};

}  // namespace sunfit::shadows
