// The host's WebGPU device, and all that sunfit keeps on it. A frame's encoders must be submitted, or dropped, before
// the next frame begins.
#pragma once

#include "src/gpu/webgpu/pipelines.h"
#include "src/gpu/webgpu/transients.h"

namespace sunfit::gpu::webgpu {

class WebGpuDevice final : public Device {
public:
    WebGpuDevice(WGPUDevice device, bool software);

    const Capabilities& capabilities() const override { return capabilities_; }
    void beginFrame(uint64_t frame, uint64_t completedFrame) override;
    Fate fate() const override { return fate_; }
    void discardFrame() override;
    /// There is no Memory::Readback.
    std::unique_ptr<Buffer> createBuffer(uint64_t bytes, Memory memory = Memory::Device,
                                         const char* name = "buffer") override;
    std::unique_ptr<Image> createImage(const ImageDesc& desc, const char* name = "image") override;
    std::unique_ptr<Buffer> borrowBuffer(uint64_t handle) override;

    WGPUDevice handle() const { return device_.get(); }
    WGPUQueue queue() const { return queue_.get(); }
    WGPUSampler sampler(const Sampler& state) { return bindGroups_.sampler(state); }

private:
    friend class WebGpuCommands;

    Owned<WGPUDevice> device_;
    Owned<WGPUQueue> queue_;
    Capabilities capabilities_;
    uint64_t largestBufferBytes_ = 0;
    Graveyard graveyard_;
    BindGroups bindGroups_;
    Pipelines pipelines_;
    Transients transients_;
    /// Holds copies of what one dispatch reads from the buffers that it writes.
    std::unique_ptr<Buffer> scratch_;
    uint64_t frame_ = 0;
    std::shared_ptr<bool> fate_ = std::make_shared<bool>();
};

}  // namespace sunfit::gpu::webgpu
