// What the two back ends for browsers share. The page owns the context or device, and shows or reads the picture.
#pragma once

#include "renderer/backend.h"

namespace sunfit::renderer {

class WebBackend : public Backend {
public:
    uint64_t frame() const override { return frame_; }
    std::vector<uint8_t> readTexels(const gpu::Image&) override {
        throw std::logic_error("a browser cannot wait for an image");
    }

    /// The number under which Emscripten's bindings keep the image's texture.
    virtual uintptr_t textureOf(const gpu::Image& image) const = 0;

protected:
    /// Both APIs order writes after the work that is already submitted, so earlier frames count as completed.
    void beginFrame() {
        ++frame_;
        device().beginFrame(frame_, frame_ - 1);
    }

private:
    uint64_t frame_ = 0;
};

/// On the current context. `zeroToOneDepth` says that the page has set EXT_clip_control so.
std::unique_ptr<WebBackend> createWebGl2Backend(bool zeroToOneDepth, bool software);

/// On the module's `preinitializedWebGPUDevice`.
std::unique_ptr<WebBackend> createWebGpuBackend(bool software);

/// One of the two, by its name in SUNFIT_APIS. Throws if the build lacks it.
std::unique_ptr<WebBackend> createWebBackend(const std::string& api, bool zeroToOneDepth, bool software);

}  // namespace sunfit::renderer
