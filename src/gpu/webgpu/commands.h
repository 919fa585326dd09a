// Records into an encoder of the host's. WebGPU orders all work by itself, so barriers are nothing.
#pragma once

#include "src/gpu/webgpu/device.h"

namespace sunfit::gpu::webgpu {

class WebGpuCommands final : public Commands {
public:
    WebGpuCommands(WebGpuDevice& device, WGPUCommandEncoder encoder) : device_(device), encoder_(encoder) {}
    WebGpuCommands(const WebGpuCommands&) = delete;
    WebGpuCommands& operator=(const WebGpuCommands&) = delete;
    ~WebGpuCommands() override { device_.transients_.flush(); }

    /// Outside a pass: the encoder, ready for others to record into, or to be finished.
    WGPUCommandEncoder handle();
    WGPURenderPassEncoder renderPass() const { return renderPass_.get(); }

    BufferRange transient(uint64_t bytes) override { return device_.transients_.memory(bytes); }
    void barrier(uint32_t /*earlierStages*/, uint32_t /*laterStages*/) override {}

    void fill(BufferRange range, uint32_t word) override;
    void copy(BufferRange from, const Buffer& to, uint64_t toOffset) override;
    void clear(const Image& image, ClearValue value) override;
    /// From upload memory only, and ahead of all that the encoder holds.
    void copy(BufferRange from, const Image& to) override;
    void copy(const Image& from, BufferRange to) override;

    void dispatch(const ComputeProgram& program, Bindings bindings, Groups groups) override;
    void dispatchIndirect(const ComputeProgram& program, Bindings bindings, BufferRange groups) override;

    void beginPass(const Pass& pass) override;
    void setViewport(Rect rect) override;
    void bind(const DrawProgram& program, Bindings bindings) override;
    void bindVertices(uint32_t attribute, BufferRange range) override;
    void bindIndices(BufferRange range) override;
    void draw(uint32_t vertices, uint32_t instances, uint32_t firstVertex, uint32_t firstInstance) override;
    void drawIndexed(uint32_t indices, uint32_t instances, uint32_t firstIndex, int32_t baseVertex,
                     uint32_t firstInstance) override;
    void drawIndirect(BufferRange arguments) override;
    void drawIndexedIndirect(BufferRange records, uint32_t recordBytes, BufferRange count) override;
    void endPass() override { renderPass_.reset(); }

    void endStage(const char* /*name*/) override {}

private:
    /// Dispatches share a pass until anything else needs the encoder.
    WGPUCommandEncoder encoder();
    /// The range's buffer, with what the CPU has put there on its way.
    WGPUBuffer use(BufferRange range);
    WGPUBindGroup bindGroup(const Layout& layout, Bindings bindings);
    WGPUComputePassEncoder prepareDispatch(const ComputeProgram& program, Bindings given, BufferRange& arguments);
    void readFromCopies(std::span<BufferRange*> ranges);
    WGPURenderPassEncoder prepareDraw();
    void filterDown(const WebGpuImage& image);

    WebGpuDevice& device_;
    WGPUCommandEncoder encoder_;
    Owned<WGPUComputePassEncoder> computePass_;
    Owned<WGPURenderPassEncoder> renderPass_;
    DrawState drawState_;
    std::array<BufferRange, kMaxAttributes> vertices_;
    bool drawStateChanged_ = true;
};

}  // namespace sunfit::gpu::webgpu
