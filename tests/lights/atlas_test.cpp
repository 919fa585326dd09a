// The tiles' sizes, what costs nothing, and what is refused.
#include <set>

#include "tests/lights/rig.h"

namespace sunfit::test {
namespace {

TEST_F(LightsTest, LightsThatCannotReachTheViewDrawNothing) {
    addYard();
    lights = {{.position = {0, 14, 20}, .range = 5},
              {.position = {0, 11, 9}, .range = 50, .direction = {0, 1, 1}, .cone_radians = 0.4F}};
    ASSERT_EQ(draw(), SUNFIT_OK);
    EXPECT_EQ(info().tiles + info().render_passes + counters().parts_drawn, 0);
}

TEST_F(LightsTest, OnlyCastersInRangeAreDrawn) {
    const uint32_t cube = scene::addMesh(scene, scene::boxMesh(glm::vec3(0), glm::vec3(0.1F)));
    for (int i = 0; i < 100; ++i) scene::addInstance(scene, cube, scene::placedAt({i + 1, 0, 0}));
    lights = {{.range = 3.5F}};
    ASSERT_EQ(draw(), SUNFIT_OK);
    EXPECT_EQ(counters().parts_drawn, 3);
}

TEST_F(LightsTest, TilesFollowTheScreenAndDoNotFlicker) {
    lights = {{.range = 1}};
    const auto tileFrom = [&](double meters) {
        view.eye = {0, 0, meters};
        EXPECT_EQ(draw(), SUNFIT_OK);
        return info().largest_tile;
    };
    // The lamp's 2 m span 1,774 pixels from one metre, so rounding alone would change size at 9.8 m.
    EXPECT_EQ(tileFrom(28), 64);
    EXPECT_EQ(tileFrom(7), 256);
    for (const double meters : {9.5, 10.1, 9.5, 10.1}) EXPECT_EQ(tileFrom(meters), 256);
    forgetHistory = true;
    EXPECT_EQ(tileFrom(10.1), 128);
}

TEST_F(LightsTest, TilesShrinkInACrowdAndGrowBack) {
    settings = {.atlas_resolution = 512};
    addLamps(64, 20);
    std::set<uint32_t> crowded;
    for (int frame = 0; frame < 3; ++frame) {
        ASSERT_EQ(draw(), SUNFIT_OK);
        crowded.insert(info().largest_tile);
    }
    EXPECT_EQ(crowded, std::set{16U});
    lights.resize(1);
    ASSERT_EQ(draw(), SUNFIT_OK);
    EXPECT_EQ(info().largest_tile, 128);
}

TEST_F(LightsTest, RefusesWhatItCannotShadow) {
    addYard();
    settings = {.atlas_resolution = 64};
    addLamps(4, 20);
    EXPECT_EQ(draw(), SUNFIT_LIMIT_EXCEEDED);
    settings = {.atlas_resolution = 2048};
    addLamps(SUNFIT_MAX_LIGHTS - 4, 0.5F);
    EXPECT_EQ(draw(), SUNFIT_OK);
    addLamps(1, 1);
    EXPECT_EQ(draw(), SUNFIT_LIMIT_EXCEEDED);
}

TEST_F(LightsTest, RefusesMisuse) {
    sunfit_vk_lights_resources resources{};
    EXPECT_EQ(sunfit_vk_lights_get_resources(shadows.get(), &resources), SUNFIT_INVALID_ORDER);
    EXPECT_EQ(sunfit_vk_lights_draw(shadows.get(), VK_NULL_HANDLE, nullptr), SUNFIT_INVALID_ARGUMENT);
    for (const sunfit_light& light : std::vector<sunfit_light>{{.position = {NAN}, .range = 1},
                                                               {.range = 0},
                                                               {.range = INFINITY},
                                                               {.range = 1, .clearance = 2},
                                                               {.range = 1, .cone_radians = 1},
                                                               {.range = 1, .direction = {1}, .cone_radians = 4}}) {
        lights = {light};
        EXPECT_EQ(draw(), SUNFIT_INVALID_ARGUMENT);
    }
    for (const sunfit_lights_settings& bad :
         std::vector<sunfit_lights_settings>{{.atlas_resolution = 1000},
                                             {.atlas_resolution = 64, .max_tile_resolution = 128},
                                             {.filter = SUNFIT_FILTER_PCSS},
                                             {.view_bit = 32}}) {
        EXPECT_EQ(sunfit_lights_configure(shadows.get(), &bad), SUNFIT_INVALID_ARGUMENT);
    }
    lights.clear();
    EXPECT_EQ(draw(), SUNFIT_OK);
}

}  // namespace
}  // namespace sunfit::test
