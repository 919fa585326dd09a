// Every way of drawing the casters draws the same, and all of it.
#include "scene/builtin/random.h"
#include "tests/shadows/fixture.h"

namespace sunfit::test {
namespace {

constexpr Configuration kMixed{"Mixed", {.resolution = 512, .compute_max_texels = 6}};

class Rasterizers : public ConfiguredTest {
protected:
    /// Rasterisers round depth and snap vertices differently, which turns a texel here and there.
    static void expectAlike(const Shot& a, const Shot& b) {
        EXPECT_GT(pixelsEqualTo(a, 0), 1000);
        EXPECT_EQ(differingPixels(a, b, 80), 0);
        EXPECT_LE(differingPixels(a, b, 8), 100);
    }

    /// The filter is wider than a pixel, so that one open texel anywhere shows.
    void expectNoLightUnder(scene::Mesh roof) {
        scene = {};
        scene::addObject(scene, scene::planeMesh(16));
        scene::addObject(scene, std::move(roof), scene::placedAt({0, 15, 0}, 13));
        Viewport viewport(scene);
        for (const double elevationDegrees : {90, 75}) {
            view = {.eye = {0, 8, 2}, .fovDegrees = 35, .towardSun = directionAt(elevationDegrees, 50)};
            const Shot shot = viewport.render(view, settings);
            EXPECT_EQ(pixelsEqualTo(shot, 0), shot.mask.pixels.size()) << "sun at " << elevationDegrees;
        }
    }

    static scene::Mesh crumpledRoof(uint32_t cells) {
        scene::Mesh roof = scene::heightFieldMesh(30, cells, [](float, float) { return 0.0F; });
        scene::Random random(1);
        for (glm::vec3& position : roof.positions) position += random.direction() * (6.0F / static_cast<float>(cells));
        return roof;
    }
};

TEST_P(Rasterizers, GetTheTrianglesThatTheSettingsSay) {
    addClutter(scene, 1);
    const sunfit_counters counters = render().counters();
    EXPECT_EQ(counters.triangles_in_compute == 0, settings.shadows.raster == SUNFIT_RASTER_HARDWARE);
    EXPECT_EQ(counters.triangles_in_compute == counters.triangles_rasterized,
              settings.shadows.raster == SUNFIT_RASTER_COMPUTE);
}

TEST_P(Rasterizers, DrawTheSameInOneLayeredPassAndInOnePassALayer) {
    addClutter(scene, 2);
    const Shot layered = render();
    const Shot layerByLayer = render(Device::plain());
    expectAlike(layered, layerByLayer);
    if (settings.shadows.raster == SUNFIT_RASTER_COMPUTE) return;
    EXPECT_EQ(layered.mask.statistics.work.info.render_passes, layered.fit.lookup.layered != 0 ? 1 : 4);
    EXPECT_EQ(layerByLayer.mask.statistics.work.info.render_passes, 4);
}

TEST_P(Rasterizers, DropNoCasterWhenMoreClustersSurviveThanAListHolds) {
    addClutter(scene, 3);
    Device cramped({.limits = {.max_list_entries = 64}});
    const Shot spilled = render(cramped);
    const Shot listed = render();
    EXPECT_GT(spilled.counters().clusters_spilled, 64);
    EXPECT_EQ(listed.counters().clusters_spilled, 0);
    expectAlike(spilled, listed);
}

TEST_P(Rasterizers, LeaveNoGapInAFineOrCoarseRoof) {
    for (const uint32_t cells : {5, 40, 250}) {
        SCOPED_TRACE(cells);
        expectNoLightUnder(crumpledRoof(cells));
    }
}

TEST_P(Rasterizers, LeaveNoGapBetweenHugeTriangles) {
    for (const float sideMeters : {100.0F, 3e3F, 1e5F}) {
        SCOPED_TRACE(sideMeters);
        expectNoLightUnder(scene::planeMesh(sideMeters));
    }
}

TEST_P(Rasterizers, LeaveNoGapBetweenSlivers) {
    expectNoLightUnder(scene::cylinderMesh({0, 0, 0}, {0, 1, 0}, 20, 0, 1500));
    expectNoLightUnder(
        scene::gridMesh(2000, 1, [](glm::vec2 uv) { return glm::vec3(30 * uv.x - 15, 0, 3000 * uv.y - 1500); }));
}

INSTANTIATE_TEST_SUITE_P(, Rasterizers, testing::Values(kHardware, kCompute, kMixed),
                         testing::PrintToStringParamName());

class ComputeRasterizer : public Rasterizers {};

TEST_P(ComputeRasterizer, AgreesWithTheHardware) {
    for (int seed = 10; seed < 14; ++seed) {
        SCOPED_TRACE(seed);
        scene = {};
        addClutter(scene, seed);
        view = clutterView(seed);
        settings.shadows = GetParam().shadows;
        const Shot shot = render();
        settings.shadows = kHardware.shadows;
        expectAlike(shot, render());
    }
}

TEST_P(ComputeRasterizer, AgreesOnHundredsOfWideTrianglesThatCross) {
    scene::addObject(scene, scene::planeMesh(60));
    scene::Random random(1);
    scene::Mesh shards;
    for (int i = 0; i < 900; ++i) {
        const auto corner = [&] { return glm::vec3(-5, 3, 0) + random.direction() * glm::vec3(6, 2.5F, 9); };
        const std::array corners = {corner(), corner(), corner()};
        scene::append(shards, scene::triangleMesh(corners[0], corners[1], corners[2]));
    }
    scene::addObject(scene, std::move(shards));
    // Bins and tiles hang over each cascade's edge, into its neighbour.
    settings.shadows.resolution = 427;
    settings.shadows.layout = SUNFIT_LAYOUT_ATLAS;
    const Shot shot = render();
    settings.shadows.raster = SUNFIT_RASTER_HARDWARE;
    expectAlike(shot, render());
}

INSTANTIATE_TEST_SUITE_P(, ComputeRasterizer, testing::Values(kCompute, kMixed), testing::PrintToStringParamName());

}  // namespace
}  // namespace sunfit::test
