#include "src/shadows/maps.h"

namespace sunfit::shadows {

Maps::Maps(gpu::Device& device, const MapLayout& layout) : layout_(layout) {
    const auto create = [&](bool wanted, gpu::Format format, gpu::ImageUse use, const char* name) {
        const uint32_t size = wanted ? layout.resolution : 1;
        return device.createImage({format, size, size, wanted ? layout.cascadeCount : 1, 1, use}, name);
    };
    depths_ = create(hasDepths(), kDepthMapFormat, gpu::ImageUse::Target, "depth map");
    words_ = create(hasWords(), gpu::Format::R32Uint, gpu::ImageUse::Storage, "word map");
}

void Maps::clear(gpu::Commands& commands) const {
    commands.clear(*depths_, {});
    commands.clear(*words_, {});
}

uint64_t Maps::bytes() const {
    return uint64_t{layout_.resolution} * layout_.resolution * layout_.cascadeCount * sizeof(float) *
           static_cast<uint64_t>(std::popcount(layout_.stores));
}

}  // namespace sunfit::shadows
