// How wide edges are, and that nothing shows where cascades meet.
#include <set>

#include "tests/shadows/fixture.h"

namespace sunfit::test {
namespace {

/// A roof above the camera shades all the ground from X = 0 on. Texels are several pixels wide.
class StraightEdge : public ConfiguredTest {
protected:
    StraightEdge() {
        scene::addObject(scene, scene::planeMesh(400));
        scene::addObject(scene, scene::quadMesh({0, 20, -300}, {300, 0, 0}, {0, 0, 600}));
        view.towardSun = {0, 1, 0};
        settings.shadows.resolution = 64;
    }
};

TEST_P(StraightEdge, IsAsWideAsTheFilter) {
    view.eye = {0, 10, 0};
    view.orthoHeightMeters = 14.4;
    constexpr double kMetersPerPixel = 0.1;
    double radiusTexels = 0;
    for (const sunfit_filter filter : {SUNFIT_FILTER_PCF1, SUNFIT_FILTER_PCF3, SUNFIT_FILTER_PCF5}) {
        SCOPED_TRACE(++radiusTexels);
        settings.shadows.filter = filter;
        settings.shadows.cascade_count = 1;
        const Shot shot = render();
        const glsl::SunfitCascade& grid = shot.fit.cascades[0];
        const glm::dvec2 sides(grid.metersPerTexel[0], grid.metersPerTexel[1]);
        const double texelPixels =
            glm::length(glm::dvec2(grid.texelX[0], grid.texelY[0]) * sides * sides) / kMetersPerPixel;
        const Edge edge(shot, 72);
        // A tent has a variance of radius^2 / 6; sampling it at whole texels takes up to 1 / 12 off.
        const double variance = radiusTexels * radiusTexels / 6;
        EXPECT_GT(edge.widthPixels / texelPixels, 0.9 * std::sqrt(variance - 1.0 / 12));
        EXPECT_LT(edge.widthPixels / texelPixels, 1.1 * std::sqrt(variance));
        EXPECT_NEAR(edge.centerPixels, 128, 0.75 * texelPixels);
    }
}

TEST_P(StraightEdge, HasNoSeamAndNoJumpInSoftnessWhereItCrossesCascades) {
    view = {.eye = {0, 2, 0}, .target = {0, 0, -3.8}, .towardSun = view.towardSun};
    settings.width = settings.height = 720;
    settings.shadows.resolution = 256;
    settings.shadows.filter = SUNFIT_FILTER_PCF5;
    const Shot shot = render();
    std::set<const glsl::SunfitCascade*> crossed;
    for (double z = -1.6; z > -40; z *= 1.05) crossed.insert(shot.cascadeAt({0, 0, z}));
    EXPECT_GE(crossed.size(), 3);

    std::vector<double> widths;
    for (uint32_t y = 0; y < settings.height; ++y) {
        const Edge edge(shot, y);
        EXPECT_FALSE(edge.rises) << "row " << y;
        EXPECT_NEAR(edge.centerPixels, 360, 0.7 * edge.widthPixels) << "row " << y;
        widths.push_back(edge.widthPixels);
    }
    // Neighbouring cascades differ two or three times in softness, so an abrupt switch takes off half or more.
    for (auto width = widths.begin() + 8; width != widths.end(); ++width) {
        EXPECT_NEAR(width[0], width[-1], 0.25 * *std::max_element(width - 8, width))
            << "row " << width - widths.begin();
    }
}

INSTANTIATE_TEST_SUITE_P(, StraightEdge, testing::Values(kHardware, kSphere, kAtlas),
                         testing::PrintToStringParamName());

using Fence = ConfiguredTest;

TEST_P(Fence, ThroughEveryCascadeReadsNoUndrawnTexelUnderAWideFilter) {
    scene::addObject(scene, scene::planeMesh(300));
    const uint32_t panel = scene::addMesh(scene, scene::boxMesh({0, 0, -1.5F}, {0.05F, 2, 0}));
    for (int i = 0; i < 70; ++i) scene::addInstance(scene, panel, scene::placedAt({1.5, 0, -2 * i}));
    view = {.eye = {0, 3, 0}, .target = {0, 0, -6}, .towardSun = directionAt(35, 90)};
    if (settings.shadows.filter == SUNFIT_FILTER_DEFAULT) settings.shadows.filter = SUNFIT_FILTER_PCF5;
    const Shot shot = render();
    EXPECT_TRUE(isRight(shot, {.leastShadowedPixels = 1000, .edgePixels = 2, .softPixels = 6}));
    settings.shadows.disable_culling = true;
    EXPECT_EQ(differingPixels(shot, render()), 0);
}

INSTANTIATE_TEST_SUITE_P(, Fence, everyConfiguration(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Wide, Fence, testing::Values(kAtlas, kVsm16, kVsm32, kPcss, kVsm16Atlas, kPcssAtlas),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace sunfit::test
