// Pipelines, render passes and samplers, each made once, when it is first asked for.
#pragma once

#include <map>

#include "src/gpu/vulkan/resources.h"

namespace sunfit::gpu::vulkan {

VkDescriptorType descriptorType(Binding::Kind kind);

struct TargetFormats {
    std::array<Format, kMaxColorTargets> colors{};
    Format depth = Format::None;

    uint32_t colorCount() const;
    auto operator<=>(const TargetFormats&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is an ordering's.
};

struct Pipeline {
    Owned<VkDescriptorSetLayout> setLayout;
    Owned<VkPipelineLayout> layout;
    Owned<VkPipeline> pipeline;
};

class Pipelines {
public:
    Pipelines(const Functions& vk, VkPipelineCache cache) : vk_(vk), cache_(cache) {}

    /// A program always gets bindings of the same kinds.
    const Pipeline& compute(const ComputeProgram& program, Bindings bindings);
    const Pipeline& draw(const DrawProgram& program, const TargetFormats& formats, Bindings bindings);
    /// Bit N of `clearedTargets` is for attachment N; depth comes last. Null with dynamic rendering.
    VkRenderPass renderPass(const TargetFormats& formats, uint32_t clearedTargets);
    VkSampler sampler(const Sampler& state);

private:
    Pipeline withLayout(Bindings bindings, VkShaderStageFlags stages) const;
    Pipeline createDraw(const DrawProgram& program, const TargetFormats& formats, Bindings bindings);
    Owned<VkRenderPass> createRenderPass(const TargetFormats& formats, uint32_t clearedTargets) const;

    const Functions& vk_;
    VkPipelineCache cache_;
    std::map<ComputeProgram, Pipeline> compute_;
    std::map<std::pair<DrawProgram, TargetFormats>, Pipeline> draw_;
    std::map<std::pair<TargetFormats, uint32_t>, Owned<VkRenderPass>> renderPasses_;
    std::map<Sampler, Owned<VkSampler>> samplers_;
};

}  // namespace sunfit::gpu::vulkan
