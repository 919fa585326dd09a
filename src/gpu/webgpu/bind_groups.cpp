#include "src/gpu/webgpu/bind_groups.h"

#include <algorithm>
#include <string>

namespace sunfit::gpu::webgpu {
namespace {

constexpr uint32_t kLongestIdleFrames = 8;

/// A bit for each linear sampler and, if there is one, for each texture that it can be used with.
uint32_t filteringOf(Bindings bindings) {
    uint32_t samplers = 0;
    uint32_t textures = 0;
    for (size_t index = 0; index < bindings.size(); ++index) {
        const Binding& binding = bindings[index];
        if (binding.sampler.linear) samplers |= 1U << index;
        if (binding.image != nullptr && traitsOf(binding.image->desc().format).filterable) textures |= 1U << index;
    }
    return samplers != 0 ? samplers | textures : 0;
}

WGPUBindGroupLayoutEntry entryOf(const Slot& slot, bool filtering) {
    const WGPUTextureViewDimension dimension =
        slot.layered ? WGPUTextureViewDimension_2DArray : WGPUTextureViewDimension_2D;
    switch (slot.kind) {
        case Slot::Uniform:
            return {.buffer = {.type = WGPUBufferBindingType_Uniform}};
        case Slot::ReadStorage:
            return {.buffer = {.type = WGPUBufferBindingType_ReadOnlyStorage}};
        case Slot::Storage:
            return {.buffer = {.type = WGPUBufferBindingType_Storage}};
        case Slot::Sampler:
            return {.sampler = {.type = filtering ? WGPUSamplerBindingType_Filtering
                                                  : WGPUSamplerBindingType_NonFiltering}};
        case Slot::UintTexture:
            return {.texture = {.sampleType = WGPUTextureSampleType_Uint, .viewDimension = dimension}};
        case Slot::StorageImage:
            return {.storageTexture = {.access = WGPUStorageTextureAccess_WriteOnly,
                                       .format = traitsOf(slot.format).texture,
                                       .viewDimension = dimension}};
        default:
            return {.texture = {
                        .sampleType = filtering ? WGPUTextureSampleType_Float : WGPUTextureSampleType_UnfilterableFloat,
                        .viewDimension = dimension,
                        .multisampled = slot.kind == Slot::MultisampledTexture}};
    }
}

uint64_t numberOf(const void* object) { return reinterpret_cast<uintptr_t>(object); }

}  // namespace

const Source& sourceOf(const Shader& shader) {
    if (shader.webgpu == nullptr) throw Error(Error::Kind::Device, std::string(shader.name) + " has no WGSL");
    return *shader.webgpu;
}

void BindGroups::beginFrame() {
    for (auto& [key, group] : groups_) ++group.idleFrames;
    std::erase_if(groups_, [](const auto& entry) { return entry.second.idleFrames > kLongestIdleFrames; });
}

const Layout& BindGroups::layout(Stages stages, Bindings bindings) {
    const uint32_t filtering = filteringOf(bindings);
    return cached(layouts_, {stages.compute, stages.vertex, stages.fragment, filtering},
                  [&] { return createLayout(stages, filtering); });
}

Layout BindGroups::createLayout(Stages stages, uint32_t filtering) const {
    const std::array<std::pair<const Shader*, WGPUShaderStage>, 3> shaders = {
        {{stages.compute, WGPUShaderStage_Compute},
         {stages.vertex, WGPUShaderStage_Vertex},
         {stages.fragment, WGPUShaderStage_Fragment}}};
    Layout layout;
    std::vector<WGPUBindGroupLayoutEntry> entries;
    for (uint32_t index = 0; index < kMaxBindings; ++index) {
        WGPUShaderStageFlags visibility = 0;
        for (const auto& [shader, stage] : shaders) {
            if (shader == nullptr || sourceOf(*shader).slots[index].kind == Slot::Unused) continue;
            layout.slots[index] = sourceOf(*shader).slots[index];
            visibility |= stage;
        }
        if (visibility == 0) continue;
        entries.push_back(entryOf(layout.slots[index], (filtering >> index & 1U) != 0));
        entries.back().binding = index;
        entries.back().visibility = visibility;
    }
    const WGPUBindGroupLayoutDescriptor groupDesc{
        .label = (stages.compute != nullptr ? stages.compute : stages.vertex)->name,
        .entryCount = entries.size(),
        .entries = entries.data()};
    WGPUBindGroupLayout group = wgpuDeviceCreateBindGroupLayout(device_, &groupDesc);
    layout.group.reset(group);
    const WGPUPipelineLayoutDescriptor pipelineDesc{.bindGroupLayoutCount = 1, .bindGroupLayouts = &group};
    layout.pipeline.reset(wgpuDeviceCreatePipelineLayout(device_, &pipelineDesc));
    return layout;
}

WGPUBindGroup BindGroups::group(const Layout& layout, Bindings bindings) {
    std::array<WGPUBindGroupEntry, kMaxBindings> entries;
    size_t count = 0;
    key_ = {numberOf(&layout)};
    for (uint32_t index = 0; index < bindings.size(); ++index) {
        if (layout.slots[index].kind == Slot::Unused) continue;
        const Binding& binding = bindings[index];
        WGPUBindGroupEntry& entry = entries[count++];
        entry = {.binding = index, .offset = binding.range.offset, .size = binding.range.bytes};
        if (binding.range.buffer != nullptr) {
            entry.buffer = native(*binding.range.buffer).handle();
            key_.insert(key_.end(), {numberOf(entry.buffer), entry.offset, entry.size});
        } else if (binding.image != nullptr) {
            entry.textureView = native(*binding.image).view();
            key_.push_back(numberOf(entry.textureView));
        } else {
            entry.sampler = sampler(binding.sampler);
            key_.push_back(numberOf(entry.sampler));
        }
    }
    Group& group = cached(groups_, key_, [&] {
        const WGPUBindGroupDescriptor desc{
            .layout = layout.group.get(), .entryCount = count, .entries = entries.data()};
        return Group{Owned<WGPUBindGroup>(wgpuDeviceCreateBindGroup(device_, &desc))};
    });
    group.idleFrames = 0;
    return group.handle.get();
}

WGPUSampler BindGroups::sampler(const Sampler& state) {
    const auto create = [&] {
        constexpr std::array kModes = {WGPUAddressMode_ClampToEdge, WGPUAddressMode_Repeat,
                                       WGPUAddressMode_MirrorRepeat};
        const WGPUFilterMode filter = state.linear ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest;
        const WGPUSamplerDescriptor desc{
            .addressModeU = kModes[static_cast<size_t>(state.wrapU)],
            .addressModeV = kModes[static_cast<size_t>(state.wrapV)],
            .addressModeW = WGPUAddressMode_ClampToEdge,
            .magFilter = filter,
            .minFilter = filter,
            .mipmapFilter = state.linear ? WGPUMipmapFilterMode_Linear : WGPUMipmapFilterMode_Nearest,
            .lodMaxClamp = 32,
            .maxAnisotropy = 1};
        return wgpuDeviceCreateSampler(device_, &desc);
    };
    return cached(samplers_, state, create).get();
}

}  // namespace sunfit::gpu::webgpu
