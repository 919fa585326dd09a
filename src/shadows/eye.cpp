#include "src/shadows/eye.h"

#include "shadow_shaders.h"

namespace sunfit::shadows {
namespace {

gpu::ImageDesc depthCopy(uint32_t width, uint32_t height) {
    return {.format = gpu::Format::R32Float, .width = width, .height = height, .use = gpu::ImageUse::Storage};
}

/// From the pixel's centre, in the standard pattern for 2, 4, 8 and 16 samples.
constexpr std::array<glsl::vec2, 4> kFirstSampleOffsets = {
    {{0.25F, 0.25F}, {-0.125F, -0.375F}, {0.0625F, -0.1875F}, {0.0625F, 0.0625F}}};

}  // namespace

void Eye::analyse(gpu::Device& device, gpu::Commands& commands, const glsl::Frame& frame, const Surfaces& surfaces,
                  gpu::BufferRange fitState) {
    analysedFrame_ = frame;
    maskFrame_ = frame;
    maskSurfaces_ = surfaces;
    Surfaces analysed = surfaces;
    if (surfaces.depth == nullptr) {
        ensureImage(device, allSamples_, depthCopy(1, 1), "no depth");
        commands.clear(*allSamples_, {});
        analysed = {allSamples_.get()};
    } else if (surfaces.depthSamples > 1) {
        spreadSamples(device, commands, surfaces);
        analysed = {allSamples_.get()};
    } else {
        allSamples_.reset();
        firstSamples_.reset();
    }
    analysedConstants_ = commands.uploadValue(analysedFrame_);
    analysis_.record(device, commands, analysedFrame_, analysedConstants_, analysed, fitState);
}

void Eye::spreadSamples(gpu::Device& device, gpu::Commands& commands, const Surfaces& surfaces) {
    const auto [x, y, width, height] = maskFrame_.camera.viewport;
    const int doublings = std::countr_zero(surfaces.depthSamples);
    const glsl::uvec2 across{1U << (doublings + 1) / 2, 1U << doublings / 2};
    ensureImage(device, allSamples_, depthCopy(width * across[0], height * across[1]), "depth samples");
    ensureImage(device, firstSamples_, depthCopy(x + width, y + height), "first depth samples");
    const std::array<glsl::uvec4, 2> block = {maskFrame_.camera.viewport, {across[0], across[1]}};
    commands.dispatch({&shaders::spreadSamples, {surfaces.depthSamples}},
                      {gpu::uniform(commands.uploadValue(block)), gpu::texture(*surfaces.depth),
                       gpu::storageImage(*allSamples_), gpu::storageImage(*firstSamples_)},
                      {gpu::groupsFor(width, 16), gpu::groupsFor(height, 8)});
    computeBarrier(commands);

    maskSurfaces_.depth = firstSamples_.get();
    const glsl::vec2 offset = kFirstSampleOffsets[static_cast<size_t>(doublings - 1)];
    glsl::vec4* forMask = maskFrame_.camera.positionFromPixel;
    glsl::vec4* forAnalysis = analysedFrame_.camera.positionFromPixel;
    for (size_t row = 0; row < 4; ++row) {
        for (size_t axis = 0; axis < 2; ++axis) {
            forMask[3][row] += forMask[axis][row] * offset[axis];
            forAnalysis[axis][row] /= static_cast<float>(across[axis]);
        }
    }
    for (size_t term = 0; term < 2; ++term) {
        // A sample may lie anywhere in its pixel, not where it is laid out.
        analysedFrame_.strayMeters[term] += 1.5F * analysedFrame_.lookup.pixelWidth[term];
        analysedFrame_.lookup.pixelWidth[term] /= static_cast<float>(across[1]);
    }
    setViewport(analysedFrame_, {0, 0, width * across[0], height * across[1]});
}

uint64_t Eye::bytes() const {
    return analysis_.bytes() + sizeof(float) * texelsOf({allSamples_.get(), firstSamples_.get()});
}

}  // namespace sunfit::shadows
