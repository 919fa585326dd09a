#include "src/gpu/webgpu/pipelines.h"

namespace sunfit::gpu::webgpu {
namespace {

std::vector<WGPUConstantEntry> overridesOf(const Shader& shader, const Constants& constants) {
    constexpr std::array<const char*, std::tuple_size_v<Constants>> kIds = {"0", "1", "2", "3", "4", "5", "6", "7"};
    static_assert(kIds.back() != nullptr);
    std::vector<WGPUConstantEntry> entries;
    for (size_t id = 0; id < constants.size(); ++id) {
        if ((sourceOf(shader).overrides >> id & 1U) == 0) continue;
        entries.push_back({.key = kIds[id], .value = static_cast<double>(constants[id])});
    }
    return entries;
}

struct VertexInput {
    explicit VertexInput(const DrawState& state) {
        for (uint32_t location = 0; location < kMaxAttributes; ++location) {
            const VertexAttribute& attribute = state.program.attributes[location];
            if (attribute.format == Format::None) continue;
            attributes[location] = {traitsOf(attribute.format).vertex, state.attributeOffsets[location], location};
            if (state.attributeOffsets[location] == 0) {
                buffers.push_back(
                    {.arrayStride = attribute.strideBytes,
                     .stepMode = attribute.perInstance ? WGPUVertexStepMode_Instance : WGPUVertexStepMode_Vertex,
                     .attributes = &attributes[location]});
            }
            ++buffers.back().attributeCount;
        }
    }

    std::array<WGPUVertexAttribute, kMaxAttributes> attributes{};
    std::vector<WGPUVertexBufferLayout> buffers;
};

std::vector<WGPUColorTargetState> targetsOf(const DrawState& state) {
    static constexpr WGPUBlendComponent kSum{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_One};
    static constexpr WGPUBlendState kAdditive{kSum, kSum};
    std::vector<WGPUColorTargetState> targets;
    for (const WGPUTextureFormat format : state.colors) {
        if (format == WGPUTextureFormat_Undefined) break;
        targets.push_back({.format = format,
                           .blend = state.program.additive ? &kAdditive : nullptr,
                           .writeMask = WGPUColorWriteMask_All});
    }
    return targets;
}

WGPUDepthStencilState depthStateOf(const DrawState& state) {
    constexpr std::array kTests = {WGPUCompareFunction_Always, WGPUCompareFunction_Greater, WGPUCompareFunction_Less};
    constexpr WGPUStencilFaceState kNoStencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                              WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    return {.format = state.depth,
            .depthWriteEnabled = true,
            .depthCompare = kTests[static_cast<size_t>(state.program.depthTest)],
            .stencilFront = kNoStencil,
            .stencilBack = kNoStencil};
}

}  // namespace

WGPUShaderModule Pipelines::moduleOf(const Shader& shader) {
    const auto create = [&] {
        const WGPUShaderModuleWGSLDescriptor wgsl{{.sType = WGPUSType_ShaderModuleWGSLDescriptor},
                                                  sourceOf(shader).code};
        const WGPUShaderModuleDescriptor desc{&wgsl.chain, shader.name};
        return wgpuDeviceCreateShaderModule(device_, &desc);
    };
    return cached(modules_, &shader, create).get();
}

WGPUComputePipeline Pipelines::compute(const ComputeProgram& program, const Layout& layout) {
    const auto create = [&] {
        const std::vector<WGPUConstantEntry> overrides = overridesOf(*program.shader, program.constants);
        const WGPUComputePipelineDescriptor desc{
            .label = program.shader->name,
            .layout = layout.pipeline.get(),
            .compute = {
                .module = moduleOf(*program.shader), .constantCount = overrides.size(), .constants = overrides.data()}};
        return wgpuDeviceCreateComputePipeline(device_, &desc);
    };
    return cached(computes_, {&layout, program.constants}, create).get();
}

WGPURenderPipeline Pipelines::draw(const DrawState& state) {
    return cached(draws_, state, [&] { return createDraw(state); }).get();
}

WGPURenderPipeline Pipelines::createDraw(const DrawState& state) {
    constexpr std::array kCullModes = {WGPUCullMode_None, WGPUCullMode_Back, WGPUCullMode_Front};
    const DrawProgram& program = state.program;
    const VertexInput input(state);
    const std::vector<WGPUConstantEntry> overrides = overridesOf(*program.vertex, program.constants);
    const WGPUPrimitiveDepthClipControl clamp{{.sType = WGPUSType_PrimitiveDepthClipControl}, program.depthClamp};
    const WGPUDepthStencilState depth = depthStateOf(state);
    WGPURenderPipelineDescriptor desc{.label = program.vertex->name,
                                      .layout = state.layout->pipeline.get(),
                                      .vertex = {.module = moduleOf(*program.vertex),
                                                 .constantCount = overrides.size(),
                                                 .constants = overrides.data(),
                                                 .bufferCount = input.buffers.size(),
                                                 .buffers = input.buffers.data()},
                                      .primitive = {.nextInChain = &clamp.chain,
                                                    .topology = WGPUPrimitiveTopology_TriangleList,
                                                    .frontFace = WGPUFrontFace_CCW,
                                                    .cullMode = kCullModes[static_cast<size_t>(program.cull)]},
                                      .depthStencil = state.depth != WGPUTextureFormat_Undefined ? &depth : nullptr,
                                      .multisample = {.count = 1, .mask = UINT32_MAX}};
    if (program.fragment == nullptr) return wgpuDeviceCreateRenderPipeline(device_, &desc);

    const std::vector<WGPUConstantEntry> fragmentOverrides = overridesOf(*program.fragment, program.constants);
    const std::vector<WGPUColorTargetState> targets = targetsOf(state);
    const WGPUFragmentState fragment{.module = moduleOf(*program.fragment),
                                     .constantCount = fragmentOverrides.size(),
                                     .constants = fragmentOverrides.data(),
                                     .targetCount = targets.size(),
                                     .targets = targets.data()};
    desc.fragment = &fragment;
    return wgpuDeviceCreateRenderPipeline(device_, &desc);
}

}  // namespace sunfit::gpu::webgpu
