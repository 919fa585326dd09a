// A view's defaults, settings and resources.
#include <gmock/gmock.h>

#include "tests/interface/c_host.h"
#include "tests/interface/host.h"

namespace sunfit::test {
namespace {

class Views : public InterfaceTest {
protected:
    Views() { casters.add(casters.addMesh(Grid().desc()), card); }

    // Off the picture's middle, so that a flip would move it.
    const Card card = cardOver({2, 2}, 2);
};

auto handlesOf(const sunfit_vk_resources& resources) {
    return std::tuple(resources.fit.buffer, resources.fit.offset, resources.depth_map.imageView,
                      resources.word_map.imageView, resources.sampler.sampler, resources.tiles.buffer,
                      resources.mask.imageView, resources.counters.buffer);
}

TEST(CHost, StructsLeftAtZeroGiveFourMapsOf2048AndAShadow) {
    Context& context = sharedContext();
    Casters casters(context);
    View view(context, {});
    EXPECT_EQ(add_triangle_from_c(casters.handle), SUNFIT_OK);
    View::Pending pending;
    context.run([&](Commands& commands) {
        const sunfit_camera camera = Eye().camera();
        const sunfit_vk_image depth = view.uploadDepth(commands, {}).depth;
        ASSERT_EQ(record_from_c(view.handle, casters.handle, commands.handle(), &camera, depth), SUNFIT_OK);
        pending = view.resolve(commands, {});
    });
    const Picture picture = pending();
    // Under the sun of the other tests, this card has the shadow that the triangle has from overhead.
    Card same{.covers = [](glm::dvec2 point) { return point.x >= 0 && point.y >= 0 && point.x + point.y <= 4; }};
    same.worldFromCard[3] = glm::dvec4(kTowardSun, 1);
    EXPECT_TRUE(showsShadowsOf(picture, {same}));
    // The device's default decides whether there are maps for one rasteriser or for both.
    constexpr uint64_t kBytes = uint64_t{4} * 2048 * 2048 * 4;
    EXPECT_THAT(picture.info.map_bytes, testing::AnyOf(kBytes, 2 * kBytes));
}

TEST(CHost, TheVersionAndEachStatusHaveNames) {
    EXPECT_THAT(sunfit_version(), testing::MatchesRegex("[0-9]+\\.[0-9]+\\.[0-9]+"));
    EXPECT_STREQ(sunfit_status_name(SUNFIT_OK), "SUNFIT_OK");
    EXPECT_STREQ(sunfit_status_name(SUNFIT_INVALID_ARGUMENT), "SUNFIT_INVALID_ARGUMENT");
    EXPECT_STREQ(sunfit_status_name(SUNFIT_INVALID_ORDER), "SUNFIT_INVALID_ORDER");
    EXPECT_STREQ(sunfit_status_name(SUNFIT_LIMIT_EXCEEDED), "SUNFIT_LIMIT_EXCEEDED");
    EXPECT_STREQ(sunfit_status_name(SUNFIT_OUT_OF_MEMORY), "SUNFIT_OUT_OF_MEMORY");
    EXPECT_STREQ(sunfit_status_name(SUNFIT_DEVICE_ERROR), "SUNFIT_DEVICE_ERROR");
}

TEST_F(Views, TheViewsOwnMaskEqualsTheOneInTheHostsImage) {
    const Picture inHostImage = view.shoot({&casters});
    EXPECT_TRUE(showsShadowsOf(inHostImage, {card}));
    EXPECT_EQ(view.resources().mask.imageView, VK_NULL_HANDLE);
    EXPECT_TRUE(sameMask(view.shoot({.casters = &casters, .intoOwnMask = true}), inHostImage));
    EXPECT_NE(view.resources().mask.sampler, VK_NULL_HANDLE);
}

TEST_F(Views, AProjectionWithFlippedYGivesTheSameShadows) {
    EXPECT_TRUE(showsShadowsOf(view.shoot({&casters, {.flippedY = true}}), {card}));
}

TEST_F(Views, TheVersionChangesWhenTheResourcesDoAndOnlyThen) {
    view.shoot({&casters});
    sunfit_vk_resources last = view.resources();
    const auto changes = [&](const Shot& shot) {
        view.shoot(shot);
        const sunfit_vk_resources before = std::exchange(last, view.resources());
        EXPECT_EQ(last.version != before.version, handlesOf(last) != handlesOf(before));
        return last.version != before.version;
    };
    EXPECT_FALSE(changes({&casters, {{3, 1}}}));
    casters.add(casters.addMesh(Grid(40).desc()), cardOver({0, 0}));
    EXPECT_FALSE(changes({&casters}));
    EXPECT_TRUE(changes({.casters = &casters, .intoOwnMask = true}));
    EXPECT_FALSE(changes({.casters = &casters, .intoOwnMask = true}));

    sunfit_settings settings = smallMaps();
    settings.max_distance = 100;
    sunfit_view_configure(view.handle, &settings);
    EXPECT_FALSE(changes({&casters}));
    settings.resolution = 300;
    sunfit_view_configure(view.handle, &settings);
    EXPECT_EQ(view.resources().version, last.version) << "settings wait for the next fit";
    EXPECT_TRUE(changes({&casters}));
    settings.raster = SUNFIT_RASTER_COMPUTE;
    sunfit_view_configure(view.handle, &settings);
    EXPECT_TRUE(changes({&casters}));
}

TEST_F(Views, MapMemoryFollowsTheCascadeCountAndEachCountCasts) {
    sunfit_settings settings = smallMaps();
    for (settings.cascade_count = 1; settings.cascade_count <= SUNFIT_MAX_CASCADES; ++settings.cascade_count) {
        sunfit_view_configure(view.handle, &settings);
        const Picture picture = view.shoot({&casters});
        EXPECT_TRUE(showsShadowsOf(picture, {card})) << settings.cascade_count << " cascades";
        EXPECT_EQ(picture.info.map_bytes, settings.cascade_count * 256 * 256 * 4);
    }
}

TEST_F(Views, AViewFollowsTheSetThatEachFrameNames) {
    Casters others(context);
    const Card other = cardOver({-3, -1});
    others.add(others.addMesh(Grid().desc()), other);
    EXPECT_TRUE(shows({card}));
    EXPECT_TRUE(showsShadowsOf(view.shoot({&others}), {other}));
    EXPECT_TRUE(showsShadowsOf(view.shoot({}), {}));
    EXPECT_TRUE(shows({card}));
}

}  // namespace
}  // namespace sunfit::test
