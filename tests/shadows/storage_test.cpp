// Arrays, atlases and 16-bit maps.
#include "tests/shadows/fixture.h"

namespace sunfit::test {
namespace {

const sunfit_view_info& infoOf(const Shot& shot) { return shot.mask.statistics.work.info; }

using Layouts = ConfiguredTest;

TEST_P(Layouts, GiveOnePictureInMemoryThatFollowsTheCascadeCount) {
    addYard(scene, 400);
    view.target.y = 3;
    settings.shadows.resolution = 200;
    const sunfit_raster raster = settings.shadows.raster;
    const uint64_t cascadeBytes = uint64_t{200} * 200 * (raster == SUNFIT_RASTER_AUTO ? 8 : 4);
    Viewport viewport(scene);
    for (uint32_t count = 1; count <= SUNFIT_MAX_CASCADES; ++count) {
        SCOPED_TRACE(count);
        settings.shadows.cascade_count = count;
        settings.shadows.layout = SUNFIT_LAYOUT_ARRAY;
        const Shot array = viewport.render(view, settings);
        settings.shadows.layout = SUNFIT_LAYOUT_ATLAS;
        const Shot atlas = viewport.render(view, settings);
        // A viewport's offset changes how vertices round, which may flip a texel that an edge only grazes.
        EXPECT_LE(differingPixels(array, atlas, 1), raster == SUNFIT_RASTER_COMPUTE ? 0 : 8);
        EXPECT_GT(pixelsEqualTo(atlas, 0), 500);
        EXPECT_EQ(infoOf(array).map_bytes, count * cascadeBytes);
        EXPECT_EQ(infoOf(atlas).map_bytes, count * cascadeBytes);
        EXPECT_EQ(infoOf(atlas).render_passes, raster == SUNFIT_RASTER_COMPUTE ? 0 : 1);
    }
}

INSTANTIATE_TEST_SUITE_P(, Layouts,
                         testing::Values(kHardware, kCompute, Configuration{"Both", {.compute_max_texels = 8}}),
                         testing::PrintToStringParamName());

using Storage = ShadowTest;

TEST_F(Storage, AnAtlasTakesOnePassWithoutLayerOutputToo) {
    addYard(scene);
    settings.shadows.layout = SUNFIT_LAYOUT_ATLAS;
    const Shot shot = render(Device::plain());
    EXPECT_TRUE(isRight(shot));
    EXPECT_EQ(infoOf(shot).render_passes, 1);
}

TEST_F(Storage, SixteenBitMapsTakeHalfTheMemoryAndHaveNoAcne) {
    addYard(scene, 2000);
    // Far toward the sun, where it stretches the depth range.
    scene::addObject(scene, scene::sphereMesh(300.0 * directionAt(40, 70) + glm::dvec3(0, 0, 6), 1));
    settings.shadows.sixteen_bit_maps = true;
    for (const double elevationDegrees : {8.0, 40.0, 90.0}) {
        view.towardSun = directionAt(elevationDegrees, 70);
        const Shot shot = render();
        EXPECT_TRUE(isRight(shot)) << elevationDegrees;
        EXPECT_EQ(infoOf(shot).map_bytes, 4 * 512 * 512 * 2);
    }
}

}  // namespace
}  // namespace sunfit::test
