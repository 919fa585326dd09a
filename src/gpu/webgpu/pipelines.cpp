#include "src/gpu/webgpu/pipelines.h"

#include <string>

namespace sunfit::gpu::webgpu {
namespace {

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

WGPUShaderModule Pipelines::moduleOf(const Shader& shader, const Constants& constants) {
    const auto create = [&] {
        std::string code = sourceOf(shader).code;
        for (size_t id = 0; id < constants.size(); ++id)
            code += "const constant" + std::to_string(id) + "=" + std::to_string(constants[id]) + "u;";
        const WGPUShaderModuleWGSLDescriptor wgsl{{.sType = WGPUSType_ShaderModuleWGSLDescriptor}, code.c_str()};
        const WGPUShaderModuleDescriptor desc{&wgsl.chain, shader.name};
        return wgpuDeviceCreateShaderModule(device_, &desc);
    };
    return cached(modules_, {&shader, constants}, create).get();
}

WGPUComputePipeline Pipelines::compute(const ComputeProgram& program, const Layout& layout) {
    const auto create = [&] {
        const WGPUComputePipelineDescriptor desc{.label = program.shader->name,
                                                 .layout = layout.pipeline.get(),
                                                 .compute = {.module = moduleOf(*program.shader, program.constants)}};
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
    const WGPUPrimitiveDepthClipControl clamp{{.sType = WGPUSType_PrimitiveDepthClipControl}, program.depthClamp};
    const WGPUDepthStencilState depth = depthStateOf(state);
    WGPURenderPipelineDescriptor desc{.label = program.vertex->name,
                                      .layout = state.layout->pipeline.get(),
                                      .vertex = {.module = moduleOf(*program.vertex, program.constants),
                                                 .bufferCount = input.buffers.size(),
                                                 .buffers = input.buffers.data()},
                                      .primitive = {.nextInChain = &clamp.chain,
                                                    .topology = WGPUPrimitiveTopology_TriangleList,
                                                    .frontFace = WGPUFrontFace_CCW,
                                                    .cullMode = kCullModes[static_cast<size_t>(program.cull)]},
                                      .depthStencil = state.depth != WGPUTextureFormat_Undefined ? &depth : nullptr,
                                      .multisample = {.count = 1, .mask = UINT32_MAX}};
    if (program.fragment == nullptr) return wgpuDeviceCreateRenderPipeline(device_, &desc);

    const std::vector<WGPUColorTargetState> targets = targetsOf(state);
    const WGPUFragmentState fragment{.module = moduleOf(*program.fragment, program.constants),
                                     .targetCount = targets.size(),
                                     .targets = targets.data()};
    desc.fragment = &fragment;
    return wgpuDeviceCreateRenderPipeline(device_, &desc);
}

}  // namespace sunfit::gpu::webgpu
