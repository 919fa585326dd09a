// Lookups against traced rays.
#include "scene/builtin/builtin.h"
#include "tests/lights/rig.h"

namespace sunfit::test {
namespace {

void expectAgreement(const Agreement& agreement, double mostWrongShare) {
    EXPECT_GT(agreement.scored, 1000);
    EXPECT_GT(agreement.shadowedShare(), 0.08);
    EXPECT_LT(agreement.wrongShare(), mostWrongShare);
}

TEST_F(LightsTest, SpotsOfEveryWidthAgreeWithRays) {
    addYard();
    for (const auto& [radians, tiles] : {std::pair{0.5F, 1U}, {0.9F, 1U}, {1.5F, 5U}, {3.0F, 6U}}) {
        lights = {{.position = {-1, 4, 2}, .range = 20, .direction = {1, -4, -2}, .cone_radians = radians}};
        expectAgreement(compare(), 0.004);
        EXPECT_EQ(info().tiles, tiles);
        EXPECT_EQ(info().render_passes, 1);
    }
}

TEST_F(LightsTest, PointAgreesWithRaysUnderEveryFilter) {
    addYard();
    lights = {{.position = {0, 2.2, 0}, .range = 20}};
    for (const sunfit_filter filter : {SUNFIT_FILTER_PCF1, SUNFIT_FILTER_PCF3, SUNFIT_FILTER_PCF5}) {
        settings.filter = filter;
        expectAgreement(compare(), 0.005);
    }
}

TEST_F(LightsTest, AirIsShadedOnlyBehindACaster) {
    scene::addObject(scene, scene::boxMesh({-1, 2, -1}, {1, 2.2F, 1}));
    lights = {{.position = {0, 4, 0}, .range = 20}};
    ASSERT_EQ(draw(), SUNFIT_OK);
    EXPECT_EQ(visibilityInAir({0.2, 3, 0}), 1);
    EXPECT_EQ(visibilityInAir({0.2, 1, 0}), 0);
    EXPECT_EQ(visibilityInAir({3, 1, 0}), 1);
}

/// A shell around the light must darken all of a room, whichever face each part falls in.
TEST_F(LightsTest, NoLightLeaksBetweenFaces) {
    scene::addObject(scene, scene::boxMesh({-5, -4, -6}, {5, 4, 6}), scene::placedAt({0, 0, 0}, 20));
    scene::addObject(scene, scene::sphereMesh({0, 0, 0}, 0.1F));
    settings = {.atlas_resolution = 128, .filter = SUNFIT_FILTER_PCF5};
    for (const double side : {-1, 1}) {
        view = {.eye = glm::dvec3(-0.3, -0.3, -0.3) * side, .target = glm::dvec3(1, 0.2, 1) * side, .fovDegrees = 140};
        lights = {{.range = 20}};
        const Agreement dark = compare();
        EXPECT_EQ(dark.shadowed, dark.scored);
        EXPECT_EQ(dark.wrong + dark.flawedInside, 0);
    }
}

TEST_F(LightsTest, PlanesDoNotShadeThemselves) {
    scene::addObject(scene, scene::planeMesh(2000), scene::placedAt({0, 0, 0}, 20));
    scene::addObject(scene, scene::sphereMesh({0, 1.5F, 0}, 0.05F));
    lights = {{.position = {0, 1.5, 0}, .range = 30, .clearance = 0.06F}};
    for (const uint32_t resolution : {64U, 2048U}) {
        settings = {.atlas_resolution = resolution, .filter = SUNFIT_FILTER_PCF5};
        const Agreement lit = compare();
        EXPECT_GT(lit.scored, 10000);
        EXPECT_EQ(lit.shadowed + lit.wrong + lit.flawedInside, 0);
    }
}

TEST_F(LightsTest, HoldsFarFromTheOrigin) {
    addYard({6e6, 1e5, -3e6});
    lights = {{.position = {6e6 + 0.1, 1e5 + 2.2, -3e6}, .range = 20}};
    expectAgreement(compare(), 0.005);
}

TEST_F(LightsTest, FollowsPosedCastersAndFoliage) {
    scene = scene::builtinScene("demo")->scene;
    view = {.eye = {0, 3, 6}, .target = {1.5, 0, 1}, .fovDegrees = 60};
    lights = {{.position = {2.2, 2.4, 0}, .range = 12}, {.position = {-5, 5, 1}, .range = 14}};
    view.seconds = 0;
    const Agreement before = compare();
    view.seconds = 0.4;
    const Agreement after = compare();
    expectAgreement(before, 0.02);
    expectAgreement(after, 0.02);
    EXPECT_NE(before.answers, after.answers);
}

TEST_F(LightsTest, ManyLightsShareASmallAtlas) {
    addYard();
    addLamps(64, 6);
    settings = {.atlas_resolution = 1024};
    expectAgreement(compare(), 0.05);
    EXPECT_EQ(info().lights_drawn, 64);
    EXPECT_LE(info().largest_tile, 64);
    EXPECT_EQ(counters().runs_spilled, 0);
}

struct CrampedLightsTest : LightsTest {
    CrampedLightsTest() : LightsTest({.max_buffer_bytes = 256 << 10, .max_list_entries = 4}) {}
};

TEST_F(CrampedLightsTest, FullListsAndManyPagesDropNoCaster) {
    addYard();
    scene::addObject(scene, scene::sphereMesh({0, 0.8F, 2}, 0.6F, 96));
    scene::addObject(scene, scene::sphereMesh({0, 0.8F, -2}, 0.6F, 64));
    lights = {{.position = {0, 2.2, 0}, .range = 20}, {.position = {-2, 3, 1}, .range = 20}};
    expectAgreement(compare(), 0.005);
    EXPECT_GT(counters().runs_spilled, 0);
    EXPECT_GT(info().render_passes, 1);
}

}  // namespace
}  // namespace sunfit::test
