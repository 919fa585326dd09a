#include "src/shadows/maps.h"

namespace sunfit::shadows {

gpu::Rect MapLayout::squareOf(uint32_t cascade) const {
    const uint32_t columns = atlasColumns(cascadeCount);
    if (!atlas) return {0, 0, resolution, resolution};
    return {cascade % columns * resolution, cascade / columns * resolution, resolution, resolution};
}

gpu::ImageDesc MapLayout::imageOf(gpu::Format format, gpu::ImageUse use) const {
    const gpu::Rect last = squareOf(cascadeCount - 1);
    return {format, last.x + last.width, last.y + last.height, atlas ? 1 : cascadeCount, 1, use};
}

Maps::Maps(ImagePool& pool, const MapLayout& layout) : pool_(pool), layout_(layout) {
    const MapLayout oneTexel{.resolution = 1, .cascadeCount = 1};
    const MapLayout tiles{.resolution = glsl::kSunfitTilesAcross, .cascadeCount = layout.cascadeCount};
    depths_ =
        pool.take((hasDepths() ? layout : oneTexel).imageOf(layout.depthFormat, gpu::ImageUse::Target), "depth map");
    words_ =
        pool.take((hasWords() ? layout : oneTexel).imageOf(gpu::Format::R32Uint, gpu::ImageUse::Storage), "word map");
    if (layout.softFormat == gpu::Format::None) return;
    soft_ = pool.take((layout.softFormat == gpu::Format::R32Float ? tiles : layout)
                          .imageOf(layout.softFormat, gpu::ImageUse::Storage),
                      "soft map");
}

Maps::~Maps() {
    for (ImagePointer* image : {&depths_, &words_, &soft_}) pool_.giveBack(std::move(*image));
}

void Maps::clear(gpu::Commands& commands) const {
    for (const gpu::Image* image : {depths_.get(), words_.get(), soft_.get()}) {
        if (image != nullptr) commands.clear(*image, {});
    }
}

uint64_t Maps::bytes() const {
    uint64_t texelBytes = hasWords() ? 4 : 0;
    if (hasDepths()) texelBytes += layout_.depthFormat == gpu::Format::Depth16 ? 2 : 4;
    if (layout_.softFormat == gpu::Format::Rgba16Float) texelBytes += 8;
    if (layout_.softFormat == gpu::Format::Rgba32Float) texelBytes += 16;
    return texelBytes * layout_.resolution * layout_.resolution * layout_.cascadeCount;
}

}  // namespace sunfit::shadows
