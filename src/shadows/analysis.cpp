#include "src/shadows/analysis.h"

#include "shadow_shaders.h"

namespace sunfit::shadows {
namespace {

gpu::ImageDesc summaryImage(uint32_t width, uint32_t height) {
    return {.format = gpu::Format::Rgba32Float, .width = width, .height = height, .use = gpu::ImageUse::Storage};
}

}  // namespace

void Analysis::record(gpu::Device& device, gpu::Commands& commands, const glsl::Frame& frame,
                      gpu::BufferRange constants, const Surfaces& surfaces, gpu::BufferRange fitState) {
    depth_ = surfaces.depth;
    slices_ = device.capabilities().kind == gpu::Capabilities::Kind::Software ? 1 : 4;
    const auto [across, down] = frame.regions;
    ensureImage(device, blocks_, summaryImage(across * glsl::kRegionBlocks, down * glsl::kRegionBlocks),
                "depth blocks");
    ensureImage(device, regions_, summaryImage(across, down), "depth regions");

    const bool oneDispatch = device.capabilities().subgroupArithmetic;
    commands.dispatch(
        {oneDispatch ? &shaders::analyseWithSubgroups : &shaders::analyse, {surfaces.normals != nullptr}},
        {gpu::uniform(constants), gpu::texture(*surfaces.depth), gpu::texture(surfaces.normalsOrDepth()),
         gpu::storageImage(*blocks_), gpu::storageImage(*regions_), gpu::storage(fitState), gpu::sampler()},
        {across, down});
    if (!oneDispatch) reduceRegions(device, commands, frame.regions, fitState);
}

void Analysis::reduceRegions(gpu::Device& device, gpu::Commands& commands, glsl::uvec2 size,
                             gpu::BufferRange fitState) {
    for (ImagePointer& image : pingPong_) {
        ensureImage(device, image, summaryImage(gpu::groupsFor(size[0], 8), gpu::groupsFor(size[1], 8)),
                    "depth reduction");
    }
    const gpu::Image* source = regions_.get();
    size_t step = 0;
    do {
        const gpu::Image& destination = *pingPong_[step++ % 2];
        const gpu::BufferRange sourceSize = commands.uploadValue(glsl::uvec4{size[0], size[1]});
        size = {gpu::groupsFor(size[0], 8), gpu::groupsFor(size[1], 8)};
        computeBarrier(commands);
        commands.dispatch(
            {&shaders::reduceRegions},
            {gpu::uniform(sourceSize), gpu::texture(*source), gpu::storageImage(destination), gpu::storage(fitState)},
            {size[0], size[1]});
        source = &destination;
    } while (size != glsl::uvec2{1, 1});
}

uint64_t Analysis::bytes() const {
    return sizeof(glsl::vec4) * texelsOf({blocks_.get(), regions_.get(), pingPong_[0].get(), pingPong_[1].get()});
}

}  // namespace sunfit::shadows
