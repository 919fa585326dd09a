// Agreement with truth images that another ray tracer made of five real scenes.
#include <gtest/gtest.h>

#include "reference/ray_tracer.h"
#include "scene/gltf/load.h"
#include "scene/png.h"
#include "scene/views_file.h"
#include "tests/support/data.h"

namespace sunfit::reference {
namespace {

class TruthImage : public testing::TestWithParam<std::string> {};

TEST_P(TruthImage, Agrees) {
    const auto data = test::dataFolder();
    if (!data) GTEST_SKIP() << "SUNFIT_DATA_DIR does not hold the scenes";
    const scene::Scene scene = scene::loadGltf(*data / "scenes" / (GetParam() + ".glb"));
    const scene::View view = scene::loadViews(*data / "views" / (GetParam() + ".json"), {}).front();
    const scene::Image image = scene::readImage(*data / "views" / (GetParam() + "." + view.name + ".png"));
    const Truth truth = RayTracer(scene, poseAt(scene, view.seconds)).trace(view, image.width, image.height);

    int scoredByOnlyOne = 0;
    int opposite = 0;
    int scoredByBoth = 0;
    for (size_t pixel = 0; pixel < truth.bytes.size(); ++pixel) {
        const uint8_t expected = image.rgba[pixel * 4];
        if ((expected == kNotScored) != (truth.bytes[pixel] == kNotScored)) {
            ++scoredByOnlyOne;
        } else if (expected != kNotScored) {
            ++scoredByBoth;
            if (expected != truth.bytes[pixel]) ++opposite;
        }
    }
    EXPECT_GT(scoredByBoth, 250'000);
    EXPECT_LE(scoredByOnlyOne, 16);
    // The images behave as if their shadow rays start further off the surface, which moves a few shadow edges.
    EXPECT_LE(opposite, 0.0003 * scoredByBoth);
}

INSTANTIATE_TEST_SUITE_P(RealScenes, TruthImage, testing::Values("bistro", "issum", "ship", "terrain", "tokyo"),
                         [](const auto& tested) { return tested.param; });

}  // namespace
}  // namespace sunfit::reference
