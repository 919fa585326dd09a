// Drawing into the layers of depth and colour arrays.
#include <gmock/gmock.h>

#include "test_shaders.h"
#include "tests/support/validated.h"

namespace sunfit::test {
namespace {

using testing::ElementsAre;
using Layer = std::array<float, 8>;

constexpr float kBefore = 0.0625F;
constexpr float kCleared = 0.03125F;

Layer filled(float value) { return {value, value, value, value, value, value, value, value}; }

Layer withCorner(float background, float corner) {
    Layer layer = filled(background);
    layer[0] = layer[1] = corner;
    return layer;
}

/// Dynamic rendering or not, and the array's format.
using Variant = std::tuple<bool, gpu::Format>;

class Passes : public testing::WithParamInterface<Variant>, public DeviceTest {
protected:
    Passes() : DeviceTest({.dynamicRendering = std::get<bool>(GetParam())}) {}

    /// Fills three layers with kBefore, and draws one instance for each of the pass's layers.
    std::vector<Layer> draw(gpu::Pass pass, std::optional<gpu::ClearValue> clear, gpu::Cull cull = gpu::Cull::None) {
        const auto format = std::get<gpu::Format>(GetParam());
        const auto image = headless.device().createImage(
            {.format = format, .width = 4, .height = 2, .layers = 3, .use = gpu::ImageUse::Target});
        (gpu::isDepth(format) ? pass.depth : pass.colors[0]) = {image.get(), clear};
        headless.run([&](gpu::Commands& commands) {
            commands.clear(*image, {kBefore});
            commands.beginPass(pass);
            commands.bind({.vertex = pass.layerCount > 1 ? &kLayeredCornerVertex : &kCornerVertex,
                           .fragment = gpu::isDepth(format) ? nullptr : &kDepthAsColorFragment,
                           .cull = cull},
                          {gpu::sampler()});
            commands.draw(3, pass.layerCount, 0, 0);
            commands.endPass();
        });
        return headless.read<Layer>(*image);
    }

    bool hasLayerOutput() { return headless.device().capabilities().layerOutput; }
};

TEST_P(Passes, OneLayerIsClearedAndDrawnFromTheTopLeftWhileOthersStay) {
    EXPECT_THAT(draw({.firstLayer = 1}, gpu::ClearValue{kCleared}),
                ElementsAre(filled(kBefore), withCorner(kCleared, 0.125F), filled(kBefore)));
}

TEST_P(Passes, ALayerKeepsItsContentsWithoutAClear) {
    EXPECT_THAT(draw({.firstLayer = 2}, {}),
                ElementsAre(filled(kBefore), filled(kBefore), withCorner(kBefore, 0.125F)));
}

TEST_P(Passes, AllLayersAreClearedAndDrawnInOnePass) {
    if (!hasLayerOutput()) GTEST_SKIP() << "the device has no layer output";
    EXPECT_THAT(draw({.layerCount = 3}, gpu::ClearValue{kCleared}),
                ElementsAre(withCorner(kCleared, 0.125F), withCorner(kCleared, 0.25F), withCorner(kCleared, 0.375F)));
}

TEST_P(Passes, LayerOutputCountsFromThePassesFirstLayer) {
    if (!hasLayerOutput()) GTEST_SKIP() << "the device has no layer output";
    EXPECT_THAT(draw({.firstLayer = 1, .layerCount = 2}, gpu::ClearValue{kCleared}),
                ElementsAre(filled(kBefore), withCorner(kCleared, 0.125F), withCorner(kCleared, 0.25F)));
}

TEST_P(Passes, CullingGoesByTheWindingInThePicture) {
    EXPECT_EQ(draw({}, {}, gpu::Cull::Clockwise)[0], withCorner(kBefore, 0.125F));
    EXPECT_EQ(draw({}, {}, gpu::Cull::CounterClockwise)[0], filled(kBefore));
}

std::string nameOf(const testing::TestParamInfo<Variant>& info) {
    return std::string(std::get<bool>(info.param) ? "Dynamic" : "RenderPass") +
           (gpu::isDepth(std::get<gpu::Format>(info.param)) ? "Depth" : "Color");
}

INSTANTIATE_TEST_SUITE_P(Arrays, Passes,
                         testing::Combine(testing::Bool(),
                                          testing::Values(gpu::Format::Depth32, gpu::Format::R32Float)),
                         nameOf);

}  // namespace
}  // namespace sunfit::test
