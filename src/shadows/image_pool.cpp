#include "src/shadows/image_pool.h"

namespace sunfit::shadows {
namespace {

constexpr uint64_t kLongestIdleFrames = 120;

}  // namespace

ImagePointer ImagePool::take(const gpu::ImageDesc& desc, const char* name) {
    for (Idle& idle : idle_) {
        if (idle.image && idle.image->desc() == desc) return std::move(idle.image);
    }
    return device_.createImage(desc, name);
}

void ImagePool::giveBack(ImagePointer image) noexcept {
    if (!image) return;
    const auto emptyOrOlder = [](const Idle& a, const Idle& b) {
        return std::pair(a.image != nullptr, a.since) < std::pair(b.image != nullptr, b.since);
    };
    *std::min_element(idle_.begin(), idle_.end(), emptyOrOlder) = {std::move(image), frame_};
}

void ImagePool::beginFrame(uint64_t frame) noexcept {
    frame_ = frame;
    for (Idle& idle : idle_) {
        if (frame - idle.since > kLongestIdleFrames) idle.image.reset();
    }
}

}  // namespace sunfit::shadows
