#include "tests/gpu/pass_cases.h"

#include "test_shaders.h"

namespace sunfit::test {
namespace {

constexpr float kBefore = 0.0625F;
constexpr float kCleared = 0.03125F;

Layer filled(float value) { return {value, value, value, value, value, value, value, value}; }

Layer withCorner(float background, float corner) {
    Layer layer = filled(background);
    layer[0] = layer[1] = corner;
    return layer;
}

}  // namespace

std::span<const PassCase> passCases() {
    constexpr gpu::ClearValue kClear{kCleared};
    const Layer untouched = filled(kBefore);
    static const std::vector<PassCase> cases = {
        {.name = "OneLayerIsClearedAndDrawnFromTheTopLeftWhileOthersStay",
         .pass = {.firstLayer = 1},
         .clear = kClear,
         .expected = {untouched, withCorner(kCleared, 0.125F), untouched}},
        {.name = "ALayerKeepsItsContentsWithoutAClear",
         .pass = {.firstLayer = 2},
         .expected = {untouched, untouched, withCorner(kBefore, 0.125F)}},
        {.name = "AllLayersAreClearedAndDrawnInOnePass",
         .pass = {.layerCount = 3},
         .clear = kClear,
         .expected = {withCorner(kCleared, 0.125F), withCorner(kCleared, 0.25F), withCorner(kCleared, 0.375F)}},
        {.name = "LayerOutputCountsFromThePassesFirstLayer",
         .pass = {.firstLayer = 1, .layerCount = 2},
         .clear = kClear,
         .expected = {untouched, withCorner(kCleared, 0.125F), withCorner(kCleared, 0.25F)}},
        {.name = "CullingClockwiseKeepsWhatIsCounterClockwiseInThePicture",
         .cull = gpu::Cull::Clockwise,
         .expected = {withCorner(kBefore, 0.125F), untouched, untouched}},
        {.name = "CullingCounterClockwiseDropsIt",
         .cull = gpu::Cull::CounterClockwise,
         .expected = {untouched, untouched, untouched}}};
    return cases;
}

Drawn draw(renderer::Backend& backend, const PassCase& passCase, gpu::Format format) {
    gpu::Device& device = backend.device();
    Drawn drawn{
        device.createImage({.format = format, .width = 4, .height = 2, .layers = 3, .use = gpu::ImageUse::Target}),
        device.createImage(
            {.format = gpu::Format::Rgba8Unorm, .width = 4, .height = 6, .use = gpu::ImageUse::Storage})};
    gpu::Pass pass = passCase.pass;
    (gpu::isDepth(format) ? pass.depth : pass.colors[0]) = {drawn.array.get(), passCase.clear};
    backend.runFrame([&](gpu::Commands& commands) {
        commands.clear(*drawn.array, {kBefore});
        commands.beginPass(pass);
        commands.bind({.vertex = passCase.needsLayerOutput() ? &kLayeredCornerVertex : &kCornerVertex,
                       .fragment = gpu::isDepth(format) ? nullptr : &kDepthAsColorFragment,
                       .cull = passCase.cull},
                      {gpu::sampler()});
        commands.draw(3, pass.layerCount, 0, 0);
        commands.endPass();
        commands.dispatch({&kLayersAsBytesCompute}, {gpu::texture(*drawn.array), gpu::storageImage(*drawn.bytes)}, {});
    });
    return drawn;
}

}  // namespace sunfit::test
