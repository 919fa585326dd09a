#include "src/shadows/analysis.h"

#include "shadow_shaders.h"

namespace sunfit::shadows {
namespace {

gpu::ImageDesc summaryImage(uint32_t width, uint32_t height) {
    return {.format = gpu::Format::Rgba32Float, .width = width, .height = height, .use = gpu::ImageUse::Storage};
}

/// One step of a ping-pong; returns the size that it leaves.
glsl::uvec2 reduce(gpu::Commands& commands, const gpu::Shader& kernel, const gpu::Image& source, glsl::uvec2 size,
                   const gpu::Image& destination, gpu::BufferRange fitState) {
    const glsl::uvec2 reduced{gpu::groupsFor(size[0], 8), gpu::groupsFor(size[1], 8)};
    computeBarrier(commands);
    commands.dispatch({&kernel},
                      {gpu::uniform(commands.uploadValue(glsl::uvec4{size[0], size[1]})), gpu::texture(source),
                       gpu::storageImage(destination), gpu::storage(fitState)},
                      {reduced[0], reduced[1]});
    return reduced;
}

}  // namespace

void Analysis::record(gpu::Device& device, gpu::Commands& commands, const glsl::Frame& frame,
                      gpu::BufferRange constants, const Surfaces& surfaces, gpu::BufferRange fitState) {
    depth_ = surfaces.depth;
    const bool compute = device.capabilities().compute;
    slices_ = device.capabilities().kind == gpu::Capabilities::Kind::Software || !compute ? 1 : 4;
    const auto [across, down] = frame.regions;
    ensureImage(device, blocks_, summaryImage(across * glsl::kRegionBlocks, down * glsl::kRegionBlocks),
                "depth blocks");
    ensureImage(device, regions_, summaryImage(across, down), "depth regions");

    if (!compute) ensureImage(device, blockSummaries_, blocks_->desc(), "block summaries");

    inRuns_ = device.capabilities().inRuns;
    const bool oneDispatch = inRuns_ || device.capabilities().subgroupArithmetic;
    const gpu::Shader& inGroups = oneDispatch ? shaders::analyseWithSubgroups : shaders::analyse;
    commands.dispatch({inRuns_ ? &shaders::analyseInRuns : &inGroups, {surfaces.normals != nullptr}},
                      {gpu::uniform(constants), gpu::texture(*surfaces.depth), gpu::texture(surfaces.normalsOrDepth()),
                       gpu::storageImage(*blocks_), gpu::storageImage(compute ? *regions_ : *blockSummaries_),
                       gpu::storage(fitState), gpu::sampler()},
                      {inRuns_ ? gpu::groupsFor(across, 4) : across, down});
    if (!compute) {
        const glsl::uvec2 blocks{across * glsl::kRegionBlocks, down * glsl::kRegionBlocks};
        reduce(commands, shaders::reduceSummaries, *blockSummaries_, blocks, *regions_, fitState);
    }
    if (!oneDispatch) reduceRegions(device, commands, frame.regions, fitState);
}

gpu::Groups Analysis::groupsOverBlocks(uint32_t regionsPerGroup) const {
    const gpu::ImageDesc& size = regions_->desc();
    if (inRuns_) return {size.width, gpu::groupsFor(blocks_->desc().height, glsl::kRunBlocks)};
    return {gpu::groupsFor(size.width, regionsPerGroup), size.height, slices_};
}

void Analysis::reduceRegions(gpu::Device& device, gpu::Commands& commands, glsl::uvec2 size,
                             gpu::BufferRange fitState) {
    for (ImagePointer& image : pingPong_) {
        ensureImage(device, image, summaryImage(gpu::groupsFor(size[0], 8), gpu::groupsFor(size[1], 8)),
                    "depth reduction");
    }
    const bool compute = device.capabilities().compute;
    const gpu::Image* source = regions_.get();
    for (size_t step = 0; step == 0 || size != glsl::uvec2{1, 1}; ++step) {
        const gpu::Shader& withoutCompute =
            std::max(size[0], size[1]) > 8 ? shaders::reduceSummaries : shaders::foldSummaries;
        size = reduce(commands, compute ? shaders::reduceRegions : withoutCompute, *source, size, *pingPong_[step % 2],
                      fitState);
        source = pingPong_[step % 2].get();
    }
}

uint64_t Analysis::bytes() const {
    return sizeof(glsl::vec4) *
           texelsOf({blocks_.get(), blockSummaries_.get(), regions_.get(), pingPong_[0].get(), pingPong_[1].get()});
}

}  // namespace sunfit::shadows
