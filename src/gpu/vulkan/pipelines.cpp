#include "src/gpu/vulkan/pipelines.h"

#include <algorithm>
#include <vector>

#include "src/gpu/vulkan/debug_names.h"

namespace sunfit::gpu::vulkan {
namespace {

template <typename Map, typename Create>
const typename Map::mapped_type& cached(Map& map, const typename Map::key_type& key, Create create) {
    const auto found = map.find(key);
    return found != map.end() ? found->second : map.emplace(key, create()).first->second;
}

/// A shader module with its constants, for as long as a pipeline is being created.
class ShaderStage {
public:
    ShaderStage(const Functions& vk, const Shader& shader, const Constants& constants) {
        const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = shader.code.size_bytes(),
                                            .pCode = shader.code.data()};
        module_ = SUNFIT_VK_CREATE(vk, ShaderModule, info);
        for (uint32_t id = 0; id < entries_.size(); ++id) entries_[id] = {id, id * 4, 4};
        specialization_ = {static_cast<uint32_t>(entries_.size()), entries_.data(), sizeof constants, constants.data()};
    }

    VkPipelineShaderStageCreateInfo info(VkShaderStageFlagBits stage) const {
        return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = stage,
                .module = module_.get(),
                .pName = "main",
                .pSpecializationInfo = &specialization_};
    }

private:
    Owned<VkShaderModule> module_;
    std::array<VkSpecializationMapEntry, std::tuple_size_v<Constants>> entries_{};
    VkSpecializationInfo specialization_{};
};

struct VertexInput {
    explicit VertexInput(const DrawProgram& program) {
        for (uint32_t location = 0; location < program.attributes.size(); ++location) {
            const VertexAttribute& attribute = program.attributes[location];
            if (attribute.format == Format::None) continue;
            buffers.push_back({location, attribute.strideBytes,
                               attribute.perInstance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX});
            attributes.push_back({location, location, vulkanFormat(attribute.format), 0});
        }
        info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                .vertexBindingDescriptionCount = static_cast<uint32_t>(buffers.size()),
                .pVertexBindingDescriptions = buffers.data(),
                .vertexAttributeDescriptionCount = static_cast<uint32_t>(attributes.size()),
                .pVertexAttributeDescriptions = attributes.data()};
    }

    std::vector<VkVertexInputBindingDescription> buffers;
    std::vector<VkVertexInputAttributeDescription> attributes;
    VkPipelineVertexInputStateCreateInfo info{};
};

VkPipelineRasterizationStateCreateInfo rasterization(const DrawProgram& program) {
    constexpr std::array kCullModes = {VK_CULL_MODE_NONE, VK_CULL_MODE_BACK_BIT, VK_CULL_MODE_FRONT_BIT};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .depthClampEnable = program.depthClamp ? VK_TRUE : VK_FALSE,
            .cullMode = kCullModes[static_cast<size_t>(program.cull)],
            .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
            .lineWidth = 1};
}

VkPipelineDepthStencilStateCreateInfo depthState(const DrawProgram& program) {
    constexpr std::array kCompareOps = {VK_COMPARE_OP_ALWAYS, VK_COMPARE_OP_GREATER, VK_COMPARE_OP_LESS};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = VK_TRUE,
            .depthWriteEnable = VK_TRUE,
            .depthCompareOp = kCompareOps[static_cast<size_t>(program.depthTest)]};
}

VkPipelineColorBlendAttachmentState blendState(const DrawProgram& program) {
    return {.blendEnable = program.additive ? VK_TRUE : VK_FALSE,
            .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstColorBlendFactor = VK_BLEND_FACTOR_ONE,
            .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
            .colorWriteMask = 0xF};
}

constexpr VkPipelineInputAssemblyStateCreateInfo kTriangleList{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
constexpr VkPipelineViewportStateCreateInfo kOneViewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
constexpr VkPipelineMultisampleStateCreateInfo kOneSample{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
constexpr std::array kDynamicStates = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
constexpr VkPipelineDynamicStateCreateInfo kDynamicViewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = kDynamicStates.size(),
    .pDynamicStates = kDynamicStates.data()};

}  // namespace

VkDescriptorType descriptorType(Binding::Kind kind) {
    constexpr std::array kInOrder = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                     VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                                     VK_DESCRIPTOR_TYPE_SAMPLER};
    return kInOrder[static_cast<size_t>(kind)];
}

uint32_t TargetFormats::colorCount() const {
    return static_cast<uint32_t>(std::find(colors.begin(), colors.end(), Format::None) - colors.begin());
}

Pipeline Pipelines::withLayout(Bindings bindings, VkShaderStageFlags stages) const {
    std::array<VkDescriptorSetLayoutBinding, kMaxBindings> slots{};
    uint32_t count = 0;
    for (const Binding& binding : bindings) {
        slots.at(count) = {count, descriptorType(binding.kind), 1, stages};
        ++count;
    }
    Pipeline result;
    const VkDescriptorSetLayoutCreateInfo setInfo{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = count, .pBindings = slots.data()};
    result.setLayout = SUNFIT_VK_CREATE(vk_, DescriptorSetLayout, setInfo);
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = 1,
                                          .pSetLayouts = result.setLayout.out()};
    result.layout = SUNFIT_VK_CREATE(vk_, PipelineLayout, info);
    result.pipeline = Owned<VkPipeline>(vk_.device, vk_.vkDestroyPipeline);
    return result;
}

const Pipeline& Pipelines::compute(const ComputeProgram& program, Bindings bindings) {
    return cached(compute_, program, [&] {
        Pipeline result = withLayout(bindings, VK_SHADER_STAGE_COMPUTE_BIT);
        const ShaderStage stage(vk_, *program.shader, program.constants);
        const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                               .stage = stage.info(VK_SHADER_STAGE_COMPUTE_BIT),
                                               .layout = result.layout.get()};
        check(vk_.vkCreateComputePipelines(vk_.device, cache_, 1, &info, nullptr, result.pipeline.out()),
              program.shader->name);
        nameObject(vk_, VK_OBJECT_TYPE_PIPELINE, result.pipeline, program.shader->name);
        return result;
    });
}

const Pipeline& Pipelines::draw(const DrawProgram& program, const TargetFormats& formats, Bindings bindings) {
    return cached(draw_, {program, formats}, [&] { return createDraw(program, formats, bindings); });
}

Pipeline Pipelines::createDraw(const DrawProgram& program, const TargetFormats& formats, Bindings bindings) {
    Pipeline result = withLayout(bindings, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT);
    const ShaderStage vertex(vk_, *program.vertex, program.constants);
    std::optional<ShaderStage> fragment;
    std::vector stages = {vertex.info(VK_SHADER_STAGE_VERTEX_BIT)};
    if (program.fragment != nullptr) {
        stages.push_back(
            fragment.emplace(vk_, *program.fragment, program.constants).info(VK_SHADER_STAGE_FRAGMENT_BIT));
    }

    std::array<VkFormat, kMaxColorTargets> colorFormats{};
    std::transform(formats.colors.begin(), formats.colors.end(), colorFormats.begin(), vulkanFormat);
    const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  .colorAttachmentCount = formats.colorCount(),
                                                  .pColorAttachmentFormats = colorFormats.data(),
                                                  .depthAttachmentFormat = vulkanFormat(formats.depth)};
    std::array<VkPipelineColorBlendAttachmentState, kMaxColorTargets> targets{};
    targets.fill(blendState(program));
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = formats.colorCount(),
                                                    .pAttachments = targets.data()};
    const VertexInput input(program);
    const VkPipelineRasterizationStateCreateInfo raster = rasterization(program);
    const VkPipelineDepthStencilStateCreateInfo depth = depthState(program);
    VkRenderPass pass = renderPass(formats, 0);
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = pass == VK_NULL_HANDLE ? &rendering : nullptr,
                                            .stageCount = static_cast<uint32_t>(stages.size()),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input.info,
                                            .pInputAssemblyState = &kTriangleList,
                                            .pViewportState = &kOneViewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &kOneSample,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &kDynamicViewport,
                                            .layout = result.layout.get(),
                                            .renderPass = pass};
    check(vk_.vkCreateGraphicsPipelines(vk_.device, cache_, 1, &info, nullptr, result.pipeline.out()),
          program.vertex->name);
    nameObject(vk_, VK_OBJECT_TYPE_PIPELINE, result.pipeline, program.vertex->name);
    return result;
}

VkRenderPass Pipelines::renderPass(const TargetFormats& formats, uint32_t clearedTargets) {
    if (vk_.vkCmdBeginRendering != nullptr) return VK_NULL_HANDLE;
    return cached(renderPasses_, {formats, clearedTargets}, [&] { return createRenderPass(formats, clearedTargets); })
        .get();
}

Owned<VkRenderPass> Pipelines::createRenderPass(const TargetFormats& formats, uint32_t clearedTargets) const {
    std::vector<VkAttachmentDescription> attachments;
    std::vector<VkAttachmentReference> references;
    const auto attach = [&](Format format, VkImageLayout layout) {
        const auto index = static_cast<uint32_t>(attachments.size());
        attachments.push_back(
            {.format = vulkanFormat(format),
             .samples = VK_SAMPLE_COUNT_1_BIT,
             .loadOp = (clearedTargets >> index & 1U) != 0 ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
             .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
             .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
             .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
             .initialLayout = layout,
             .finalLayout = layout});
        references.push_back({index, layout});
    };
    for (uint32_t i = 0; i < formats.colorCount(); ++i)
        attach(formats.colors[i], VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    if (formats.depth != Format::None) attach(formats.depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);

    const VkSubpassDescription subpass{
        .pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
        .colorAttachmentCount = formats.colorCount(),
        .pColorAttachments = references.data(),
        .pDepthStencilAttachment = formats.depth != Format::None ? &references.back() : nullptr};
    const VkRenderPassCreateInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      .attachmentCount = static_cast<uint32_t>(attachments.size()),
                                      .pAttachments = attachments.data(),
                                      .subpassCount = 1,
                                      .pSubpasses = &subpass};
    return SUNFIT_VK_CREATE(vk_, RenderPass, info);
}

VkSampler Pipelines::sampler(const Sampler& state) {
    const auto create = [&] {
        constexpr std::array kModes = {VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                       VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
        const VkFilter filter = state.linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
        const VkSamplerCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = filter,
            .minFilter = filter,
            .mipmapMode = state.linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
            .addressModeU = kModes[static_cast<size_t>(state.wrapU)],
            .addressModeV = kModes[static_cast<size_t>(state.wrapV)],
            .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
            .maxLod = VK_LOD_CLAMP_NONE};
        return SUNFIT_VK_CREATE(vk_, Sampler, info);
    };
    return cached(samplers_, state, create).get();
}

}  // namespace sunfit::gpu::vulkan
