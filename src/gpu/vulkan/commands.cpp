// Barriers, copies and dispatches; passes.cpp has the drawing.
#include "src/gpu/vulkan/commands.h"

#include <algorithm>

namespace sunfit::gpu::vulkan {
namespace {

struct Scope {
    VkPipelineStageFlags stages = 0;
    VkAccessFlags reads = 0;
    VkAccessFlags writes = 0;
};

Scope scopeOf(uint32_t stages) {
    constexpr VkAccessFlags kShaderReads = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT;
    constexpr std::array<Scope, 5> kByBit = {{
        {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, kShaderReads, VK_ACCESS_SHADER_WRITE_BIT},
        {VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT, VK_ACCESS_INDIRECT_COMMAND_READ_BIT, 0},
        {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT, VK_ACCESS_TRANSFER_WRITE_BIT},
        {VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
         kShaderReads | VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_INDEX_READ_BIT |
             VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
         VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT |
             VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
        {VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT, VK_ACCESS_HOST_WRITE_BIT},
    }};
    Scope scope;
    for (uint32_t bit = 0; bit < kByBit.size(); ++bit) {
        if ((stages >> bit & 1U) == 0) continue;
        scope.stages |= kByBit[bit].stages;
        scope.reads |= kByBit[bit].reads;
        scope.writes |= kByBit[bit].writes;
    }
    return scope;
}

VkImageSubresourceLayers levelOf(const VulkanImage& image, uint32_t level) {
    return {image.everything().aspectMask, level, 0, image.everything().layerCount};
}

VkOffset3D levelEnd(const ImageDesc& desc, uint32_t level) {
    return {static_cast<int32_t>(std::max(desc.width >> level, 1U)),
            static_cast<int32_t>(std::max(desc.height >> level, 1U)), 1};
}

VkBufferImageCopy firstLevelAt(const VulkanImage& image, uint64_t bufferOffset) {
    return {.bufferOffset = bufferOffset,
            .imageSubresource = levelOf(image, 0),
            .imageExtent = {image.desc().width, image.desc().height, 1}};
}

}  // namespace

void VulkanCommands::barrier(uint32_t earlierStages, uint32_t laterStages) {
    const Scope earlier = scopeOf(earlierStages);
    const Scope later = scopeOf(laterStages);
    const VkMemoryBarrier memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                 .srcAccessMask = earlier.writes,
                                 .dstAccessMask = later.reads | later.writes};
    vk_.vkCmdPipelineBarrier(handle_, earlier.stages, later.stages, 0, 1, &memory, 0, nullptr, 0, nullptr);
}

void VulkanCommands::transition(const VulkanImage& image, const VkImageSubresourceRange& range, VkImageLayout from,
                                VkImageLayout to) {
    const Scope any = scopeOf(kAnyGpu);
    const VkImageMemoryBarrier change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                      .srcAccessMask = any.writes,
                                      .dstAccessMask = any.reads | any.writes,
                                      .oldLayout = from,
                                      .newLayout = to,
                                      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .image = image.handle(),
                                      .subresourceRange = range};
    vk_.vkCmdPipelineBarrier(handle_, any.stages, any.stages, 0, 0, nullptr, 0, nullptr, 1, &change);
}

void VulkanCommands::bringToRest(const VulkanImage& image) {
    if (image.takeFirstUse(device_.fate_))
        transition(image, image.everything(), VK_IMAGE_LAYOUT_UNDEFINED, image.restingLayout());
}

void VulkanCommands::fill(BufferRange range, uint32_t word) {
    vk_.vkCmdFillBuffer(handle_, native(*range.buffer), range.offset, range.bytes, word);
}

void VulkanCommands::copy(BufferRange from, const Buffer& to, uint64_t toOffset) {
    const VkBufferCopy region{from.offset, toOffset, from.bytes};
    vk_.vkCmdCopyBuffer(handle_, native(*from.buffer), native(to), 1, &region);
}

void VulkanCommands::clear(const Image& image, ClearValue value) {
    const VulkanImage& target = native(image);
    const VkImageSubresourceRange range = target.everything();
    constexpr VkImageLayout kLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    target.takeFirstUse(device_.fate_);
    transition(target, range, VK_IMAGE_LAYOUT_UNDEFINED, kLayout);
    if (isDepth(image.desc().format)) {
        const VkClearDepthStencilValue depth{.depth = value[0]};
        vk_.vkCmdClearDepthStencilImage(handle_, target.handle(), kLayout, &depth, 1, &range);
    } else {
        const VkClearColorValue color{.float32 = {value[0], value[1], value[2], value[3]}};
        vk_.vkCmdClearColorImage(handle_, target.handle(), kLayout, &color, 1, &range);
    }
    transition(target, range, kLayout, target.restingLayout());
}

void VulkanCommands::copy(BufferRange from, const Image& to) {
    const VulkanImage& image = native(to);
    constexpr VkImageLayout kWritten = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    constexpr VkImageLayout kRead = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    image.takeFirstUse(device_.fate_);
    transition(image, image.everything(), VK_IMAGE_LAYOUT_UNDEFINED, kWritten);
    const VkBufferImageCopy region = firstLevelAt(image, from.offset);
    vk_.vkCmdCopyBufferToImage(handle_, native(*from.buffer), image.handle(), kWritten, 1, &region);

    for (uint32_t level = 0; level < to.desc().levels; ++level) {
        if (level > 0) {
            const VkImageBlit blit{.srcSubresource = levelOf(image, level - 1),
                                   .srcOffsets = {{}, levelEnd(to.desc(), level - 1)},
                                   .dstSubresource = levelOf(image, level),
                                   .dstOffsets = {{}, levelEnd(to.desc(), level)}};
            vk_.vkCmdBlitImage(handle_, image.handle(), kRead, image.handle(), kWritten, 1, &blit, VK_FILTER_LINEAR);
        }
        transition(image, {image.everything().aspectMask, level, 1, 0, image.everything().layerCount}, kWritten, kRead);
    }
    transition(image, image.everything(), kRead, image.restingLayout());
}

void VulkanCommands::copy(const Image& from, BufferRange to) {
    const VulkanImage& image = native(from);
    constexpr VkImageLayout kRead = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    bringToRest(image);
    transition(image, image.everything(), image.restingLayout(), kRead);
    const VkBufferImageCopy region = firstLevelAt(image, to.offset);
    vk_.vkCmdCopyImageToBuffer(handle_, image.handle(), kRead, native(*to.buffer), 1, &region);
    transition(image, image.everything(), kRead, image.restingLayout());
}

void VulkanCommands::bindPipeline(VkPipelineBindPoint point, const Pipeline& pipeline, Bindings bindings) {
    VkDescriptorSet set = device_.transients_.descriptorSet(pipeline.setLayout.get());
    std::array<VkWriteDescriptorSet, kMaxBindings> writes;
    std::array<VkDescriptorBufferInfo, kMaxBindings> buffers;
    std::array<VkDescriptorImageInfo, kMaxBindings> images;
    uint32_t count = 0;
    for (const Binding& binding : bindings) {
        if (binding.range.buffer != nullptr) {
            buffers[count] = descriptor(binding.range);
        } else if (binding.image != nullptr) {
            images[count] = descriptor(*binding.image);
        } else {
            images[count] = {.sampler = device_.pipelines_.sampler(binding.sampler)};
        }
        writes[count] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                         .dstSet = set,
                         .dstBinding = count,
                         .descriptorCount = 1,
                         .descriptorType = descriptorType(binding.kind),
                         .pImageInfo = &images[count],
                         .pBufferInfo = &buffers[count]};
        ++count;
    }
    vk_.vkUpdateDescriptorSets(vk_.device, count, writes.data(), 0, nullptr);
    vk_.vkCmdBindPipeline(handle_, point, pipeline.pipeline.get());
    vk_.vkCmdBindDescriptorSets(handle_, point, pipeline.layout.get(), 0, 1, &set, 0, nullptr);
}

void VulkanCommands::bindCompute(const ComputeProgram& program, Bindings bindings) {
    const Pipeline& pipeline = device_.pipelines_.compute(program, bindings);
    for (const Binding& binding : bindings) {
        if (binding.image != nullptr) bringToRest(native(*binding.image));
    }
    bindPipeline(VK_PIPELINE_BIND_POINT_COMPUTE, pipeline, bindings);
}

void VulkanCommands::dispatch(const ComputeProgram& program, Bindings bindings, Groups groups) {
    if (std::max({groups.x, groups.y, groups.z}) > device_.capabilities().maxDispatchGroups) {
        throw Error(Error::Kind::Limit,
                    std::string(program.shader->name) + " needs more groups than the device allows");
    }
    const Label label(vk_, handle_, program.shader->name);
    bindCompute(program, bindings);
    vk_.vkCmdDispatch(handle_, groups.x, groups.y, groups.z);
}

void VulkanCommands::dispatchIndirect(const ComputeProgram& program, Bindings bindings, BufferRange groups) {
    const Label label(vk_, handle_, program.shader->name);
    bindCompute(program, bindings);
    vk_.vkCmdDispatchIndirect(handle_, native(*groups.buffer), groups.offset);
}

void VulkanCommands::endStage(const char* name) {
    if (device_.desc_.on_stage_end != nullptr) device_.desc_.on_stage_end(device_.desc_.user, handle_, name);
}

}  // namespace sunfit::gpu::vulkan
