// VulkanCommands' drawing, through render passes or dynamic rendering.
#include <vector>

#include "src/gpu/vulkan/commands.h"

namespace sunfit::gpu::vulkan {
namespace {

struct RetiredFramebuffer : Retirable {
    Owned<VkFramebuffer> framebuffer;
};

/// In attachment order: colours, then depth. It allocates nothing, so that a pass can always be ended.
class Targets {
public:
    explicit Targets(const Pass& pass) {
        for (const Target& color : pass.colors) add(color);
        add(pass.depth);
    }

    const Target* begin() const { return targets_.data(); }
    const Target* end() const { return begin() + count_; }

private:
    void add(const Target& target) {
        if (target.image != nullptr) targets_[count_++] = target;
    }

    std::array<Target, kMaxColorTargets + 1> targets_;
    size_t count_ = 0;
};

VkImageLayout attachmentLayout(const Target& target) {
    return isDepth(target.image->desc().format) ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                                : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
}

VkClearValue clearValue(const Target& target) {
    const ClearValue value = target.clear.value_or(ClearValue{});
    if (isDepth(target.image->desc().format)) return {.depthStencil = {.depth = value[0]}};
    return {.color = {.float32 = {value[0], value[1], value[2], value[3]}}};
}

}  // namespace

VulkanCommands::~VulkanCommands() {
    if (inPass_) endPass();
}

void VulkanCommands::transitionTargets(bool entering) {
    for (const Target& target : Targets(pass_)) {
        const VulkanImage& image = native(*target.image);
        const VkImageSubresourceRange layers{image.everything().aspectMask, 0, 1, pass_.firstLayer, pass_.layerCount};
        if (entering) {
            bringToRest(image);
            transition(image, layers, target.clear ? VK_IMAGE_LAYOUT_UNDEFINED : image.restingLayout(),
                       attachmentLayout(target));
        } else {
            transition(image, layers, attachmentLayout(target), image.restingLayout());
        }
    }
}

void VulkanCommands::beginPass(const Pass& pass) {
    passLabel_.emplace(vk_, handle_, "render pass");
    pass_ = pass;
    const auto formatOf = [](const Target& target) {
        return target.image != nullptr ? target.image->desc().format : Format::None;
    };
    for (size_t i = 0; i < pass.colors.size(); ++i) formats_.colors[i] = formatOf(pass.colors[i]);
    formats_.depth = formatOf(pass.depth);

    const ImageDesc& size = Targets(pass).begin()->image->desc();
    const VkRect2D area{.extent = {size.width, size.height}};
    if (vk_.vkCmdBeginRendering != nullptr) {
        beginRendering(area);
    } else {
        beginRenderPass(area);
    }
    inPass_ = true;
    setViewport({0, 0, size.width, size.height});
}

void VulkanCommands::beginRendering(VkRect2D area) {
    std::vector<VkRenderingAttachmentInfo> attachments;
    for (const Target& target : Targets(pass_)) {
        attachments.push_back({.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                               .imageView = native(*target.image).layerView(pass_.firstLayer, pass_.layerCount),
                               .imageLayout = attachmentLayout(target),
                               .loadOp = target.clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
                               .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                               .clearValue = clearValue(target)});
    }
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = area,
                               .layerCount = pass_.layerCount,
                               .colorAttachmentCount = formats_.colorCount(),
                               .pColorAttachments = attachments.data(),
                               .pDepthAttachment = pass_.depth.image != nullptr ? &attachments.back() : nullptr};
    transitionTargets(true);
    vk_.vkCmdBeginRendering(handle_, &info);
}

void VulkanCommands::beginRenderPass(VkRect2D area) {
    std::vector<VkImageView> views;
    std::vector<VkClearValue> clearValues;
    uint32_t clearedTargets = 0;
    for (const Target& target : Targets(pass_)) {
        if (target.clear) clearedTargets |= 1U << views.size();
        views.push_back(native(*target.image).layerView(pass_.firstLayer, pass_.layerCount));
        clearValues.push_back(clearValue(target));
    }
    const VkFramebufferCreateInfo framebufferInfo{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                  .renderPass = device_.pipelines_.renderPass(formats_, clearedTargets),
                                                  .attachmentCount = static_cast<uint32_t>(views.size()),
                                                  .pAttachments = views.data(),
                                                  .width = area.extent.width,
                                                  .height = area.extent.height,
                                                  .layers = pass_.layerCount};
    // A framebuffer costs microseconds, and one that lasts a frame can never outlive its images.
    auto retired = std::make_unique<RetiredFramebuffer>();
    retired->framebuffer = SUNFIT_VK_CREATE(vk_, Framebuffer, framebufferInfo);
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = framebufferInfo.renderPass,
                                     .framebuffer = retired->framebuffer.get(),
                                     .renderArea = area,
                                     .clearValueCount = static_cast<uint32_t>(clearValues.size()),
                                     .pClearValues = clearValues.data()};
    device_.graveyard_.retire(std::move(retired));
    transitionTargets(true);
    vk_.vkCmdBeginRenderPass(handle_, &info, VK_SUBPASS_CONTENTS_INLINE);
}

void VulkanCommands::endPass() {
    inPass_ = false;
    if (vk_.vkCmdEndRendering != nullptr) {
        vk_.vkCmdEndRendering(handle_);
    } else {
        vk_.vkCmdEndRenderPass(handle_);
    }
    transitionTargets(false);
    passLabel_.reset();
}

void VulkanCommands::setViewport(Rect rect) {
    const VkViewport viewport{static_cast<float>(rect.x),
                              static_cast<float>(rect.y),
                              static_cast<float>(rect.width),
                              static_cast<float>(rect.height),
                              0,
                              1};
    const VkRect2D scissor{{static_cast<int32_t>(rect.x), static_cast<int32_t>(rect.y)}, {rect.width, rect.height}};
    vk_.vkCmdSetViewport(handle_, 0, 1, &viewport);
    vk_.vkCmdSetScissor(handle_, 0, 1, &scissor);
}

void VulkanCommands::bind(const DrawProgram& program, Bindings bindings) {
    bindPipeline(VK_PIPELINE_BIND_POINT_GRAPHICS, device_.pipelines_.draw(program, formats_, bindings), bindings);
}

void VulkanCommands::bindVertices(uint32_t attribute, BufferRange range) {
    VkBuffer buffer = native(*range.buffer);
    vk_.vkCmdBindVertexBuffers(handle_, attribute, 1, &buffer, &range.offset);
}

void VulkanCommands::bindIndices(BufferRange range) {
    vk_.vkCmdBindIndexBuffer(handle_, native(*range.buffer), range.offset, VK_INDEX_TYPE_UINT32);
}

void VulkanCommands::draw(uint32_t vertices, uint32_t instances, uint32_t firstVertex, uint32_t firstInstance) {
    vk_.vkCmdDraw(handle_, vertices, instances, firstVertex, firstInstance);
}

void VulkanCommands::drawIndexed(uint32_t indices, uint32_t instances, uint32_t firstIndex, int32_t baseVertex,
                                 uint32_t firstInstance) {
    vk_.vkCmdDrawIndexed(handle_, indices, instances, firstIndex, baseVertex, firstInstance);
}

void VulkanCommands::drawIndirect(BufferRange arguments) {
    vk_.vkCmdDrawIndirect(handle_, native(*arguments.buffer), arguments.offset, 1, 0);
}

void VulkanCommands::drawIndexedIndirect(BufferRange records, uint32_t recordBytes, BufferRange count) {
    const auto record = [&](BufferRange from, BufferRange howMany) {
        vk_.vkCmdDrawIndexedIndirectCount(handle_, native(*from.buffer), from.offset, native(*howMany.buffer),
                                          howMany.offset, static_cast<uint32_t>(from.bytes / recordBytes), recordBytes);
    };
    record(records, count);
    if (device_.capabilities().kind != Capabilities::Kind::Software) return;
    // lavapipe 22 caps later indirect draws, the host's too, by the last count; an empty draw leaves one that caps
    // nothing.
    record(upload(std::vector<std::byte>(recordBytes)), uploadValue(UINT32_MAX));
}

}  // namespace sunfit::gpu::vulkan
