// Ownership of WebGPU's objects.
#pragma once

#include <webgpu/webgpu.h>

#include <memory>

namespace sunfit::gpu::webgpu {

struct Release {
    void operator()(WGPUBindGroup object) const { wgpuBindGroupRelease(object); }
    void operator()(WGPUBindGroupLayout object) const { wgpuBindGroupLayoutRelease(object); }
    void operator()(WGPUBuffer object) const { wgpuBufferRelease(object); }
    void operator()(WGPUComputePipeline object) const { wgpuComputePipelineRelease(object); }
    void operator()(WGPUDevice object) const { wgpuDeviceRelease(object); }
    void operator()(WGPUPipelineLayout object) const { wgpuPipelineLayoutRelease(object); }
    void operator()(WGPUQueue object) const { wgpuQueueRelease(object); }
    void operator()(WGPURenderPipeline object) const { wgpuRenderPipelineRelease(object); }
    void operator()(WGPUSampler object) const { wgpuSamplerRelease(object); }
    void operator()(WGPUShaderModule object) const { wgpuShaderModuleRelease(object); }
    void operator()(WGPUTexture object) const { wgpuTextureRelease(object); }
    void operator()(WGPUTextureView object) const { wgpuTextureViewRelease(object); }
    void operator()(WGPUComputePassEncoder pass) const {
        wgpuComputePassEncoderEnd(pass);
        wgpuComputePassEncoderRelease(pass);
    }
    void operator()(WGPURenderPassEncoder pass) const {
        wgpuRenderPassEncoderEnd(pass);
        wgpuRenderPassEncoderRelease(pass);
    }
};

/// A pass ends when it is let go.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

/// The cache's entry for `key`, which `create` makes if there is none.
template <typename Cache, typename Create>
auto& cached(Cache& cache, const typename Cache::key_type& key, Create create) {
    const auto found = cache.find(key);
    return (found != cache.end() ? found : cache.emplace(key, create()).first)->second;
}

}  // namespace sunfit::gpu::webgpu
