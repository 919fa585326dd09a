// src/gpu on the WebGL2 context that is current, which it must be for every call, destructors included.
#pragma once

#include "src/gpu/webgl2/programs.h"

namespace sunfit::gpu::webgl2 {

class GlDevice final : public Device {
public:
    /// `zeroToOneDepth` says how the context's EXT_clip_control is set.
    explicit GlDevice(bool zeroToOneDepth);

    const Capabilities& capabilities() const override { return capabilities_; }
    void beginFrame(uint64_t frame, uint64_t completedFrame) override;
    /// WebGL runs each command as it is given, so no frame can be discarded.
    Fate fate() const override { return {}; }
    void discardFrame() override;
    std::unique_ptr<Buffer> createBuffer(uint64_t bytes, Memory memory = Memory::Device,
                                         const char* name = "buffer") override;
    std::unique_ptr<Image> createImage(const ImageDesc& desc, const char* name = "image") override;
    /// A buffer object, for vertices.
    std::unique_ptr<Buffer> borrowBuffer(uint64_t handle) override;
    /// A texture that holds a buffer's words, for shaders.
    static std::unique_ptr<Buffer> borrowWords(GLuint texture);

    /// Throws if the context has been lost since this was made, even if it has been restored. Binds a framebuffer.
    void requireContext();
    const GlBuffer& transient(uint64_t bytes);
    GLuint sampler(const Sampler& state);
    Programs& programs() { return programs_; }

private:
    friend class GlCommands;

    Capabilities capabilities_;
    Programs programs_;
    std::map<Sampler, SamplerObject> samplers_;
    std::vector<std::unique_ptr<GlBuffer>> transients_;
    size_t transientsTaken_ = 0;
    FramebufferObject framebuffer_;
    VertexArrayObject drawArray_;
    /// Apart, since a buffer that is captured into may not be named by any attribute of the current array.
    VertexArrayObject captureArray_;
    VertexArrayObject emptyArray_;
    /// Even a capture needs something to draw to.
    GlImage oneTexel_;
};

}  // namespace sunfit::gpu::webgl2
