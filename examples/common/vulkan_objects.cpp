#include "vulkan_objects.h"

#include <array>
#include <stdexcept>
#include <string>

namespace example {
namespace {

constexpr VkVertexInputBindingDescription kPositionBuffer{.stride = 3 * sizeof(float)};
constexpr VkVertexInputAttributeDescription kPosition{.format = VK_FORMAT_R32G32B32_SFLOAT};
constexpr VkPipelineVertexInputStateCreateInfo kInput{
    VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, nullptr, 0, 1, &kPositionBuffer, 1, &kPosition};
constexpr VkPipelineInputAssemblyStateCreateInfo kAssembly{VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                           nullptr, 0, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
constexpr VkPipelineViewportStateCreateInfo kViewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
constexpr VkPipelineColorBlendAttachmentState kAllChannels{.colorWriteMask = 0xF};
constexpr std::array kDynamicStates = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
constexpr VkPipelineDynamicStateCreateInfo kDynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                    kDynamicStates.size(), kDynamicStates.data()};

VkResult createPipeline(VkDevice device, const VkGraphicsPipelineCreateInfo* info,
                        const VkAllocationCallbacks* allocator, VkPipeline* pipeline) {
    return vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, info, allocator, pipeline);
}

VkResult createComputePipeline(VkDevice device, const VkComputePipelineCreateInfo* info,
                               const VkAllocationCallbacks* allocator, VkPipeline* pipeline) {
    return vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, info, allocator, pipeline);
}

}  // namespace

void check(VkResult result) {
    if (result < VK_SUCCESS) throw std::runtime_error("a Vulkan call returned " + std::to_string(result));
}

void Bindings::write(uint32_t binding, const VkDescriptorBufferInfo* buffer, const VkDescriptorImageInfo* image) const {
    const VkWriteDescriptorSet change{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, binding, 0, 1, types[binding], image, buffer};
    vkUpdateDescriptorSets(device, 1, &change, 0, nullptr);
}

void Bindings::bind(VkCommandBuffer commands, VkPipelineBindPoint point) const {
    vkCmdBindDescriptorSets(commands, point, layout, 0, 1, &set, 0, nullptr);
}

Objects::~Objects() {
    for (; !destroyers_.empty(); destroyers_.pop_back()) destroyers_.back()();
}

Bindings Objects::makeBindings(const std::vector<VkDescriptorType>& types, uint32_t pushConstantBytes) {
    std::vector<VkDescriptorSetLayoutBinding> slots;
    std::vector<VkDescriptorPoolSize> sizes;
    uint32_t count = 0;
    for (const VkDescriptorType type : types) {
        slots.push_back({count++, type, 1, Bindings::kStages});
        sizes.push_back({type, 1});
    }
    VkDescriptorSetLayout setLayout =
        make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
             VkDescriptorSetLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                             .bindingCount = count,
                                             .pBindings = slots.data()});
    VkDescriptorPool pool = make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                 VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                            .maxSets = 1,
                                                            .poolSizeCount = count,
                                                            .pPoolSizes = sizes.data()});
    Bindings bindings{.device = device_, .types = types};
    const VkDescriptorSetAllocateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1, &setLayout};
    check(vkAllocateDescriptorSets(device_, &set, &bindings.set));

    const VkPushConstantRange constants{Bindings::kStages, 0, pushConstantBytes};
    bindings.layout = make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                           VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                      .setLayoutCount = 1,
                                                      .pSetLayouts = &setLayout,
                                                      .pushConstantRangeCount = 1,
                                                      .pPushConstantRanges = &constants});
    return bindings;
}

VkPipelineShaderStageCreateInfo Objects::makeStage(VkShaderStageFlagBits stage, std::span<const uint32_t> code) {
    const VkShaderModuleCreateInfo module{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size_bytes(),
                                          code.data()};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = make(vkCreateShaderModule, vkDestroyShaderModule, module),
            .pName = "main"};
}

VkPipeline Objects::makePipeline(const PipelineDesc& desc) {
    std::vector stages = {makeStage(VK_SHADER_STAGE_VERTEX_BIT, desc.vertexCode)};
    if (!desc.fragmentCode.empty()) stages.push_back(makeStage(VK_SHADER_STAGE_FRAGMENT_BIT, desc.fragmentCode));
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = desc.depthClamp ? VK_TRUE : VK_FALSE,
        .lineWidth = 1};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = desc.writesDepth ? VK_TRUE : VK_FALSE,
        .depthCompareOp = desc.depthCompare};
    const VkPipelineMultisampleStateCreateInfo samples{VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                       nullptr, 0, desc.samples};
    const std::vector channels(desc.colorCount, kAllChannels);
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = desc.colorCount,
                                                    .pAttachments = channels.data()};
    return make(createPipeline, vkDestroyPipeline,
                VkGraphicsPipelineCreateInfo{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                             .pNext = desc.next,
                                             .stageCount = static_cast<uint32_t>(stages.size()),
                                             .pStages = stages.data(),
                                             .pVertexInputState = &kInput,
                                             .pInputAssemblyState = &kAssembly,
                                             .pViewportState = &kViewport,
                                             .pRasterizationState = &raster,
                                             .pMultisampleState = &samples,
                                             .pDepthStencilState = &depth,
                                             .pColorBlendState = &blend,
                                             .pDynamicState = &kDynamic,
                                             .layout = desc.layout,
                                             .renderPass = desc.renderPass});
}

VkPipeline Objects::makeComputePipeline(VkPipelineLayout layout, std::span<const uint32_t> code) {
    return make(createComputePipeline, vkDestroyPipeline,
                VkComputePipelineCreateInfo{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                            .stage = makeStage(VK_SHADER_STAGE_COMPUTE_BIT, code),
                                            .layout = layout});
}

VkCommandBuffer Objects::makeCommandBuffer(uint32_t queueFamily) {
    VkCommandPool pool = make(vkCreateCommandPool, vkDestroyCommandPool,
                              VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                      .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                                      .queueFamilyIndex = queueFamily});
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    check(vkAllocateCommandBuffers(device_, &info, &commands));
    return commands;
}

}  // namespace example
