// Depth buffers that are coarse, spoilt, tiny or nearly empty.
#include "tests/shadows/fixture.h"

namespace sunfit::test {
namespace {

class Depth : public ConfiguredTest {
protected:
    Depth() { addYard(scene); }

    void expectRightInEveryConvention(sunfit_depth_precision precision) {
        settings.depthPrecision = precision;
        for (const bool orthographic : {false, true}) {
            for (const bool reversed : {false, true}) {
                SCOPED_TRACE(testing::Message() << "orthographic " << orthographic << ", reversed " << reversed);
                view.orthoHeightMeters = orthographic ? std::optional(10.0) : std::nullopt;
                view.farMeters = 500;
                settings.reversedDepth = reversed;
                EXPECT_TRUE(isRight(render()));
            }
        }
    }
};

/// Starts with an ordinary frame, of which the next must keep nothing, and ends with one that must be right again.
class AfterAFrame : public Depth {
protected:
    void SetUp() override { expectOrdinaryFrame(); }
    void TearDown() override { expectOrdinaryFrame(); }

    void expectOrdinaryFrame() { EXPECT_TRUE(isRight(viewport.render(yardView(), ordinary))); }

    const renderer::Settings ordinary = settings;
    Viewport viewport{scene};
};

TEST_P(Depth, OfSixteenBitsGivesNoAcne) { expectRightInEveryConvention(SUNFIT_DEPTH_UNORM16); }

TEST_P(Depth, OfTwentyFourBitsGivesNoAcne) {
    if (!Device::shared().headless.hasDepthFormat(gpu::Format::Depth24)) GTEST_SKIP() << "the device lacks the format";
    expectRightInEveryConvention(SUNFIT_DEPTH_UNORM24);
}

TEST_P(Depth, OfFloatsGivesNoAcne) { expectRightInEveryConvention(SUNFIT_DEPTH_FLOAT32); }

TEST_P(Depth, ThatIsCoarseGivesNoAcneOutToTheHorizon) {
    scene = {};
    scene::addObject(scene, scene::planeMesh(2000));
    view = {.eye = {0, 2, 0}, .target = {3, 0, -10}, .farMeters = 1000};
    settings.reversedDepth = false;
    for (const auto precision : {SUNFIT_DEPTH_FLOAT32, SUNFIT_DEPTH_UNORM16}) {
        for (const double azimuthDegrees : {0, 90, 180}) {
            SCOPED_TRACE(testing::Message() << "precision " << precision << ", azimuth " << azimuthDegrees);
            settings.depthPrecision = precision;
            view.towardSun = directionAt(15, azimuthDegrees);
            EXPECT_TRUE(isRight(render(), {.leastShadowedPixels = 0, .softPixels = 1}));
        }
    }
}

TEST_P(Depth, OutsideTheViewportsRectangleIsIgnored) {
    const Shot alone = render();
    settings.marginBefore = {13, 6};
    settings.marginAfter = {3, 21};
    const Shot inset = render();
    EXPECT_TRUE(isRight(inset));
    EXPECT_NEAR(inset.fit.visibleDistances[0], alone.fit.visibleDistances[0], 0.01);
}

TEST_P(Depth, ThatIsNotFiniteOrOutOfRangeCountsAsSky) {
    const std::array bad = {NAN, -NAN, INFINITY, -INFINITY, -0.5F, 1.5F};
    for (const bool reversed : {true, false}) {
        settings.reversedDepth = reversed;
        const Shot clean = render();
        std::vector<float> spoilt = clean.depths;
        std::vector<float> holed = clean.depths;
        for (size_t i = 0; i < spoilt.size(); i += 37) {
            spoilt[i] = bad[i % bad.size()];
            holed[i] = clean.camera.backgroundDepth();
        }
        const Shot shot = Viewport(scene).render(view, settings, {.depths = spoilt});
        const Shot withHoles = Viewport(scene).render(view, settings, {.depths = holed});
        EXPECT_TRUE(sameCascades(shot, withHoles));
        EXPECT_EQ(differingPixels(shot, withHoles), 0);
        EXPECT_GT(pixelsEqualTo(shot, 0), 0.95 * pixelsEqualTo(clean, 0));
    }
}

TEST_P(AfterAFrame, OnlySkyIsLit) {
    const std::vector<float> sky(size_t{settings.width} * settings.height, 0);
    const Shot shot = viewport.render(view, settings, {.depths = sky});
    EXPECT_TRUE(isAllLit(shot));
    EXPECT_EQ(shot.fit.cascadeCount, 0);
    EXPECT_EQ(shot.counters().triangles_rasterized, 0);
}

TEST_P(AfterAFrame, OneVisiblePixelKeepsItsAnswer) {
    const Shot whole = viewport.render(view, settings);
    // The first point is in the box's shadow.
    for (const glm::dvec3 point : {glm::dvec3(-2.2, 0, -0.6), {0, 0, 4}}) {
        const glm::uvec2 pixel(whole.pixelOf(point));
        const size_t index = size_t{pixel.y} * settings.width + pixel.x;
        std::vector<float> depths(whole.depths.size(), 0);
        depths[index] = whole.depths[index];
        const Shot shot = viewport.render(view, settings, {.depths = depths});
        const bool shadowed = point.x < 0;
        EXPECT_EQ(shot.mask.pixels[index], shadowed ? 0 : 255);
        EXPECT_EQ(pixelsEqualTo(shot, 255), std::ssize(depths) - shadowed);
        EXPECT_NE(shot.cascadeAt(point), nullptr);
    }
}

TEST_P(AfterAFrame, AWallAtOneDepthIsShadowed) {
    // The ground is that wall, under the floating roof's shadow.
    view = {.eye = {2.6, 2, -3}, .target = {2.6, 0, -3}, .fovDegrees = 40, .towardSun = view.towardSun};
    for (const bool orthographic : {false, true}) {
        if (orthographic) view.orthoHeightMeters = 1;
        const Shot shot = viewport.render(view, settings);
        EXPECT_NEAR(shot.fit.visibleDistances[0], 2, 1e-3);
        EXPECT_NEAR(shot.fit.visibleDistances[1], 2, 1e-3);
        EXPECT_TRUE(isRight(shot));
    }
}

TEST_P(AfterAFrame, AViewportOfOnePixelKeepsItsAnswer) {
    settings.width = settings.height = 1;
    view.fovDegrees = 1;
    view.target = {-2.2, 0, -0.6};
    EXPECT_EQ(viewport.render(view, settings).mask.at(0, 0), 0);
    view.target = {0, 0, 4};
    EXPECT_EQ(viewport.render(view, settings).mask.at(0, 0), 255);
}

TEST_P(AfterAFrame, ViewportsOfOddSizesAreRightUpToTheirLastPixel) {
    settings.shadows.cover_back_faces = true;
    for (const glm::uvec2 size : {glm::uvec2(257, 129), {131, 67}, {97, 191}, {63, 1}, {1, 63}, {3, 5}}) {
        SCOPED_TRACE(testing::Message() << size.x << " x " << size.y);
        settings.width = size.x;
        settings.height = size.y;
        const Shot shot = viewport.render(view, settings);
        EXPECT_TRUE(coversAllPoints(shot));
        if (std::min(size.x, size.y) > 5) {
            EXPECT_TRUE(isRight(shot, {.leastShadowedPixels = 20}));
        }
    }
}

TEST_P(AfterAFrame, NoCastersLeaveAllThatFacesTheSunLit) {
    const auto noCasters = [](sunfit_frame& frame) { frame.casters = nullptr; };
    view = {.eye = {1, 2, -3.5}, .target = {1, 0, -3.5}, .fovDegrees = 30, .towardSun = yardView().towardSun};
    EXPECT_GT(pixelsEqualTo(viewport.render(view, settings), 0), 1000);
    EXPECT_TRUE(isAllLit(viewport.render(view, settings, {noCasters})));
    EXPECT_GT(pixelsEqualTo(viewport.render(view, settings), 0), 1000);
}

TEST_P(AfterAFrame, NoSunLeavesAllLit) {
    view.towardSun.reset();
    const Shot shot = viewport.render(view, settings);
    EXPECT_TRUE(isAllLit(shot));
    EXPECT_EQ(shot.fit.cascadeCount, 0);
}

INSTANTIATE_TEST_SUITE_P(, Depth, everyConfiguration(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, AfterAFrame, everyConfiguration(), testing::PrintToStringParamName());

}  // namespace
}  // namespace sunfit::test
