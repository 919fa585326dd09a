// Pipelines, made on first use.
#pragma once

#include "src/gpu/webgpu/bind_groups.h"

namespace sunfit::gpu::webgpu {

inline constexpr size_t kMaxAttributes = std::tuple_size_v<decltype(DrawProgram::attributes)>;

/// All that a render pipeline depends on.
struct DrawState {
    DrawProgram program;
    const Layout* layout = nullptr;
    std::array<WGPUTextureFormat, kMaxColorTargets> colors{};
    WGPUTextureFormat depth = WGPUTextureFormat_Undefined;
    /// There may be only eight vertex buffers, so an attribute with an offset shares that of the one before it.
    std::array<uint16_t, kMaxAttributes> attributeOffsets{};

    auto operator<=>(const DrawState&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is an ordering's.
};

class Pipelines {
public:
    explicit Pipelines(WGPUDevice device) : device_(device) {}

    WGPUComputePipeline compute(const ComputeProgram& program, const Layout& layout);
    WGPURenderPipeline draw(const DrawState& state);

private:
    WGPUShaderModule moduleOf(const Shader& shader, const Constants& constants);
    WGPURenderPipeline createDraw(const DrawState& state);

    WGPUDevice device_;
    std::map<std::pair<const Shader*, Constants>, Owned<WGPUShaderModule>> modules_;
    std::map<std::pair<const Layout*, Constants>, Owned<WGPUComputePipeline>> computes_;
    std::map<DrawState, Owned<WGPURenderPipeline>> draws_;
};

}  // namespace sunfit::gpu::webgpu
