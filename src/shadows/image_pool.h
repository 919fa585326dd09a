// Maps that no view is using, kept for a while for the next view or setting that wants the same kind.
#pragma once

#include "src/shadows/resources.h"

namespace sunfit::shadows {

/// An image can be taken again at once: its new user's first barrier waits for the old one's work.
class ImagePool {
public:
    explicit ImagePool(gpu::Device& device) : device_(device) {}

    /// Holds anything.
    ImagePointer take(const gpu::ImageDesc& desc, const char* name);
    void giveBack(ImagePointer image) noexcept;
    /// Lets go of images that have been idle for long.
    void beginFrame(uint64_t frame) noexcept;

private:
    struct Idle {
        ImagePointer image;
        uint64_t since = 0;
    };

    gpu::Device& device_;
    uint64_t frame_ = 0;
    /// Few, so that dragging a slider through many sizes does not pile them up.
    std::array<Idle, 6> idle_;
};

}  // namespace sunfit::shadows
