// Spot and point lights in the renderer's colour pictures.
#include "scene/builtin/builtin.h"
#include "tests/renderer/fixture.h"

namespace sunfit::test {
namespace {

struct LampTest : RoofTest {
    LampTest() {
        scene.night = true;
        view.towardSun.reset();
        settings.show = renderer::Show::Color;
        settings.samples = 1;
        settings.lightAtlasResolution = 512;
    }

    /// A spot shines down.
    void addLight(const glm::dvec3& position, scene::Light light) {
        light.node = scene::addNode(scene, {.translation = position, .rotation = {M_SQRT1_2, -M_SQRT1_2, 0, 0}});
        scene.lights.push_back(light);
    }
    static int redAt(const renderer::Frame& frame, double x, double z) {
        return frame.at(static_cast<uint32_t>(32 + 8 * x), static_cast<uint32_t>(32 + 8 * z));
    }
};

TEST_F(LampTest, TheRoofsShadowIsTwiceItsSize) {
    addLight({0, 2, 0}, {.candelas = 100, .rangeMeters = 20});
    const renderer::Frame frame = render();
    for (const double side : {-1, 1}) {
        EXPECT_LT(std::max(redAt(frame, 1.75 * side, 0), redAt(frame, 0, 1.75 * side)), 40);
        EXPECT_GT(std::min(redAt(frame, 2.25 * side, 0), redAt(frame, 0, 2.25 * side)), 100);
    }
    EXPECT_TRUE(std::ranges::any_of(frame.statistics.stages, [](auto& stage) { return stage.name == "lights_draw"; }));
}

TEST_F(LampTest, EachOfManySpotsLightsItsOwnPatch) {
    std::vector<glm::dvec3> places;
    for (int i = 0; i < 36; ++i) {
        const int row = i / 6;
        places.emplace_back(i % 6 - 2.5, 1.5, row - 2.5);
        addLight(places.back(),
                 {.candelas = 30, .rangeMeters = 3, .innerConeRadians = 0.2F, .outerConeRadians = 0.25F});
    }
    const renderer::Frame frame = render();
    for (const glm::dvec3& place : places) {
        EXPECT_GT(redAt(frame, place.x, place.z), 100);
        EXPECT_LT(redAt(frame, place.x + 0.5, place.z + 0.5), 40);
    }
}

TEST_F(LampTest, BlendedSurfacesAreLitAndShadowed) {
    scene::Material veil = scene::matte();
    veil.alphaMode = scene::AlphaMode::Blend;
    veil.baseColor.a = 0.45F;
    scene.materials[0].baseColor = {0, 0, 0, 1};
    scene::addObject(scene, scene::planeMesh(7, 0.01F), glm::dmat4(1), scene::addMaterial(scene, veil));
    addLight({0, 2, 0}, {.candelas = 200, .rangeMeters = 20});
    const renderer::Frame frame = render();
    EXPECT_LT(redAt(frame, 1.75, 0), 40);
    EXPECT_GT(redAt(frame, 2.25, 0), 100);
}

TEST(NightScene, HasSixtyFourLightsAndTheDayNone) {
    EXPECT_EQ(scene::builtinScene("demo-night")->scene.lights.size(), 64);
    EXPECT_EQ(scene::builtinScene("city-night")->scene.lights.size(), 252);
    EXPECT_TRUE(scene::builtinScene("demo")->scene.lights.empty());
}

}  // namespace
}  // namespace sunfit::test
