// Layouts, samplers and bind groups, kept for as long as they are asked for.
#pragma once

#include <map>

#include "src/gpu/webgpu/resources.h"
#include "src/gpu/webgpu/source.h"

namespace sunfit::gpu::webgpu {

/// What the one or two shaders of a program bind.
struct Layout {
    Slots slots;
    Owned<WGPUBindGroupLayout> group;
    Owned<WGPUPipelineLayout> pipeline;
};

struct Stages {
    const Shader* compute = nullptr;
    const Shader* vertex = nullptr;
    const Shader* fragment = nullptr;
};

/// Throws if the shader was not built for WebGPU.
const Source& sourceOf(const Shader& shader);

class BindGroups {
public:
    explicit BindGroups(WGPUDevice device) : device_(device) {}

    void beginFrame();
    /// A shader does not say which of its textures and samplers filter, so `bindings` do.
    const Layout& layout(Stages stages, Bindings bindings);
    WGPUBindGroup group(const Layout& layout, Bindings bindings);
    WGPUSampler sampler(const Sampler& state);

private:
    struct Group {
        Owned<WGPUBindGroup> handle;
        uint32_t idleFrames = 0;
    };

    Layout createLayout(Stages stages, uint32_t filtering) const;

    WGPUDevice device_;
    std::map<std::tuple<const Shader*, const Shader*, const Shader*, uint32_t>, Layout> layouts_;
    std::map<Sampler, Owned<WGPUSampler>> samplers_;
    std::map<std::vector<uint64_t>, Group> groups_;
    std::vector<uint64_t> key_;
};

}  // namespace sunfit::gpu::webgpu
