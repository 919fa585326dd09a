// gpu::Commands on a VkCommandBuffer that someone else begins, ends and submits.
#pragma once

#include "src/gpu/vulkan/debug_names.h"
#include "src/gpu/vulkan/device.h"

namespace sunfit::gpu::vulkan {

class VulkanCommands final : public Commands {
public:
    /// Graphics debuggers group all that is recorded under `label`, if there is one.
    VulkanCommands(VulkanDevice& device, VkCommandBuffer handle, const char* label = nullptr)
        : device_(device), vk_(device.vk_), handle_(handle) {
        if (label != nullptr) label_.emplace(vk_, handle_, label);
    }
    VulkanCommands(const VulkanCommands&) = delete;
    VulkanCommands& operator=(const VulkanCommands&) = delete;
    /// Ends a pass that a failure has left open, so that the host can go on recording.
    ~VulkanCommands() override;

    VkCommandBuffer handle() const { return handle_; }
    /// Later draws are within a pass that someone else begins, whose one target is a depth image.
    void expectForeignPass(Format depth) { formats_ = {.depth = depth}; }

    BufferRange transient(uint64_t bytes) override { return device_.transients_.memory(bytes); }
    void barrier(uint32_t earlierStages, uint32_t laterStages) override;

    void fill(BufferRange range, uint32_t word) override;
    void copy(BufferRange from, const Buffer& to, uint64_t toOffset) override;
    void clear(const Image& image, ClearValue value) override;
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
    void endPass() override;

    void endStage(const char* name) override;

private:
    void transition(const VulkanImage& image, const VkImageSubresourceRange& range, VkImageLayout from,
                    VkImageLayout to);
    void bringToRest(const VulkanImage& image);
    void bindPipeline(VkPipelineBindPoint point, const Pipeline& pipeline, Bindings bindings);
    void bindCompute(const ComputeProgram& program, Bindings bindings);
    void transitionTargets(bool entering);
    void beginRendering(VkRect2D area);
    void beginRenderPass(VkRect2D area);

    VulkanDevice& device_;
    const Functions& vk_;
    VkCommandBuffer handle_;
    Pass pass_;
    bool inPass_ = false;
    TargetFormats formats_;
    std::optional<Label> label_;
    std::optional<Label> passLabel_;
};

}  // namespace sunfit::gpu::vulkan
