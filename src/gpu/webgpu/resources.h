// Buffers and images: sunfit's own, and those borrowed from the host.
#pragma once

#include "src/gpu/gpu.h"
#include "src/gpu/webgpu/handles.h"

namespace sunfit::gpu::webgpu {

/// Frees memory without waiting for the garbage collector, but not before the frame's encoders have been submitted.
class Graveyard {
public:
    Graveyard() = default;
    Graveyard(const Graveyard&) = delete;
    Graveyard& operator=(const Graveyard&) = delete;
    ~Graveyard() { destroyAll(); }

    void bury(Owned<WGPUBuffer> buffer) noexcept;
    void bury(Owned<WGPUTexture> texture) noexcept;
    void destroyAll();

private:
    std::vector<Owned<WGPUBuffer>> buffers_;
    std::vector<Owned<WGPUTexture>> textures_;
};

class WebGpuBuffer final : public Buffer {
public:
    /// WebGPU keeps nothing mapped, so upload memory is the CPU's own, and write() sends it.
    WebGpuBuffer(WGPUDevice device, Graveyard& graveyard, uint64_t bytes, Memory memory, const char* name);
    explicit WebGpuBuffer(WGPUBuffer borrowed);
    ~WebGpuBuffer() override;

    uint64_t bytes() const override { return bytes_; }
    std::byte* mapped() const override { return upload_.get(); }
    WGPUBuffer handle() const { return handle_.get(); }
    /// Takes effect before any encoder that is not yet submitted.
    void write(WGPUQueue queue, uint64_t offset, uint64_t bytes) const;

private:
    Graveyard* graveyard_ = nullptr;
    uint64_t bytes_;
    std::unique_ptr<std::byte[]> upload_;
    Owned<WGPUBuffer> handle_;
};

class WebGpuImage final : public Image {
public:
    WebGpuImage(WGPUDevice device, Graveyard& graveyard, const ImageDesc& desc, const char* name);
    /// Only an image that is drawn to, cleared or filtered needs `desc`.
    explicit WebGpuImage(WGPUTextureView borrowed, const ImageDesc& desc = {});
    ~WebGpuImage() override;

    const ImageDesc& desc() const override { return desc_; }
    /// Null if it is borrowed.
    WGPUTexture texture() const { return texture_.get(); }
    WGPUTextureView view() const { return view_.get(); }
    /// One layer of the first level.
    WGPUTextureView target(uint32_t layer) const { return layers_.empty() ? view() : layers_[layer].get(); }
    Owned<WGPUTextureView> viewOf(uint32_t layer, uint32_t level) const;

private:
    Graveyard* graveyard_ = nullptr;
    ImageDesc desc_;
    Owned<WGPUTexture> texture_;
    Owned<WGPUTextureView> view_;
    std::vector<Owned<WGPUTextureView>> layers_;
};

struct FormatTraits {
    WGPUTextureFormat texture = WGPUTextureFormat_Undefined;
    WGPUVertexFormat vertex = WGPUVertexFormat_Undefined;
    bool filterable = false;
};

const FormatTraits& traitsOf(Format format);
WGPUTextureFormat textureFormatOf(const ImageDesc& desc);

inline const WebGpuBuffer& native(const Buffer& buffer) { return static_cast<const WebGpuBuffer&>(buffer); }
inline const WebGpuImage& native(const Image& image) { return static_cast<const WebGpuImage&>(image); }

}  // namespace sunfit::gpu::webgpu
