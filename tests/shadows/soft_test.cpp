// Variance maps and PCSS: how wide their edges are in metres, and what must not change that.
#include <set>

#include "reference/ray_tracer.h"
#include "tests/shadows/fixture.h"

namespace sunfit::test {
namespace {

double errorAgainstTheDisc(const scene::Scene& scene, const Shot& shot) {
    const reference::Truth truth =
        reference::RayTracer(scene, scene::poseAt(scene, {}))
            .trace(shot.view, shot.mask.width, shot.mask.height, shot.settings.shadows.sun_degrees);
    return reference::score(truth, shot.mask.pixels).meanAbsoluteError.value_or(1);
}

/// A roof shades all the ground from X = 0 on, and the camera looks along its shadow's edge.
class SoftEdge : public ConfiguredTest {
protected:
    static constexpr float kRoofMeters = 20;

    SoftEdge() {
        scene::addObject(scene, scene::planeMesh(400));
        scene::addObject(scene, scene::quadMesh({0, kRoofMeters, -300}, {300, 0, 0}, {0, 0, 600}));
        view = {.eye = {0, 3, 0}, .target = {0, 0, -4.2}, .towardSun = glm::dvec3(0, 1, 0)};
        settings.width = settings.height = 200;
        settings.shadows.sun_degrees = 1.5F;
        settings.shadows.blur_distance = kRoofMeters;
    }

    /// The edge's standard deviation in each band of ten rows, as a share of the penumbra's radius.
    std::vector<double> widthsOf(const Shot& shot) const {
        const double radiusMeters = kRoofMeters * std::tan(glm::radians(settings.shadows.sun_degrees) / 2);
        const std::vector<glm::dvec3> points = shot.visiblePoints();
        std::vector<double> widths(settings.height / 10);
        for (uint32_t y = 0; y < settings.height; ++y) {
            const size_t first = size_t{y} * settings.width;
            const double metersPerPixel = points.at(first + 1).x - points.at(first).x;
            widths[y / 10] += Edge(shot, y).widthPixels * metersPerPixel / radiusMeters / 10;
        }
        return widths;
    }

    /// A disc's deviation is half its radius. A tent's is 0.41, and 0.33 once its darkest quarter is cut off.
    double expectedWidth() const { return settings.shadows.filter == SUNFIT_FILTER_PCSS ? 0.5 : 0.33; }
};

TEST_P(SoftEdge, IsAsWideInEveryCascadeWhateverTheFit) {
    for (const sunfit_fit fit : {SUNFIT_FIT_TIGHT, SUNFIT_FIT_SPHERE}) {
        for (const uint32_t resolution : {256U, 512U}) {
            SCOPED_TRACE(testing::Message() << "fit " << fit << ", resolution " << resolution);
            settings.shadows.fit = fit;
            settings.shadows.resolution = resolution;
            const Shot shot = render();
            for (const double width : widthsOf(shot)) EXPECT_NEAR(width, expectedWidth(), 0.15 * expectedWidth());
            std::set<const glsl::SunfitCascade*> crossed;
            for (int z = -2; z > -15; --z) crossed.insert(shot.cascadeAt({0, 0, z}));
            EXPECT_TRUE(crossed.size() > 1 || resolution > 256);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, SoftEdge, testing::Values(kVsm32, kPcss, kVsm16Atlas, kPcssAtlas),
                         testing::PrintToStringParamName());

using Soft = ConfiguredTest;

TEST_P(Soft, GroundUnderALowSunHasNoAcne) {
    addYard(scene, 2000);
    for (const double elevationDegrees : {8.0, 20.0, 60.0}) {
        view.towardSun = directionAt(elevationDegrees, 70);
        EXPECT_TRUE(isRight(render(), {.edgePixels = 2, .softPixels = 5})) << elevationDegrees;
    }
}

TEST_P(Soft, LittleLightBleedsWhereOneCastersEdgeLiesOverAnother) {
    scene::addObject(scene, scene::planeMesh(100));
    scene::addObject(scene, scene::planeMesh(100, 3));
    scene::addObject(scene, scene::quadMesh({0, 30, -50}, {50, 0, 0}, {0, 0, 100}));
    view = {.eye = {0, 2, 0}, .target = {0, 0, -2}, .towardSun = directionAt(70, 0)};
    const std::vector<uint8_t> levels = render().mask.pixels;
    EXPECT_LE(*std::max_element(levels.begin(), levels.end()), 8);
}

TEST_P(Soft, CullingAndCachingChangeNothing) {
    addClutter(scene, 3);
    const uint32_t mover = scene::addObject(scene, scene::boxMesh({-1, 8, -1}, {1, 9, 1}));
    scene.instances[mover].node = addMovingNode(scene, {6, 0, 0});
    view = clutterView(3);
    settings.shadows.sun_degrees = 3;
    renderer::Settings whole = settings;
    whole.shadows.disable_caching = whole.shadows.disable_culling = true;
    Viewport thrifty(scene);
    Viewport thorough(scene);
    for (int frame = 0; frame < 4; ++frame) {
        view.seconds = 0.2 * frame;
        view.eye.x += 0.2;
        const Shot shot = thrifty.render(view, settings);
        EXPECT_EQ(differingPixels(shot, thorough.render(view, whole), 1), 0) << "frame " << frame;
        EXPECT_GT(pixelsEqualTo(shot, 0), 500);
    }
}

TEST_P(Soft, AnAtlasGivesTheArraysPicture) {
    addClutter(scene, 2);
    view = clutterView(2);
    settings.shadows.sun_degrees = 3;
    // No tile and no group of threads divides this.
    settings.shadows.resolution = 251;
    // The hardware rounds depths differently in each viewport.
    settings.shadows.raster = SUNFIT_RASTER_COMPUTE;
    const Shot array = render();
    settings.shadows.layout = SUNFIT_LAYOUT_ATLAS;
    EXPECT_EQ(differingPixels(render(), array), 0);
    EXPECT_GT(pixelsEqualTo(array, 0), 500);
}

INSTANTIATE_TEST_SUITE_P(, Soft, testing::Values(kVsm16, kVsm32, kPcss), testing::PrintToStringParamName());

using Penumbra = ConfiguredTest;

TEST_P(Penumbra, OfAFarThinCasterFollowsItsDistanceWhateverTheFit) {
    scene::addObject(scene, scene::planeMesh(100));
    scene::addObject(scene, scene::quadMesh({-0.1F, 30, -50}, {0.2F, 0, 0}, {0, 0, 100}));
    view = {.eye = {0, 5, 4}, .towardSun = glm::dvec3(0, 1, 0)};
    settings.width = settings.height = 96;
    settings.shadows.sun_degrees = 2;
    Shot unshadowed = render();
    std::fill(unshadowed.mask.pixels.begin(), unshadowed.mask.pixels.end(), 255);
    // The whole shadow is faint, so errors are set against those of missing it.
    const double errorOfMissingIt = errorAgainstTheDisc(scene, unshadowed);
    for (const sunfit_fit fit : {SUNFIT_FIT_TIGHT, SUNFIT_FIT_SPHERE}) {
        settings.shadows.fit = fit;
        EXPECT_LT(errorAgainstTheDisc(scene, render()), 0.25 * errorOfMissingIt) << "fit " << fit;
    }
}

TEST_P(Penumbra, HasAtMostHalfTheErrorOfPcf5) {
    addYard(scene);
    view.towardSun = directionAt(25, 70);
    settings.shadows.sun_degrees = 4;
    const double error = errorAgainstTheDisc(scene, render());
    settings.shadows.filter = SUNFIT_FILTER_PCF5;
    EXPECT_LT(error, 0.5 * errorAgainstTheDisc(scene, render()));
}

INSTANTIATE_TEST_SUITE_P(, Penumbra, testing::Values(kPcss, kPcssAtlas), testing::PrintToStringParamName());

}  // namespace
}  // namespace sunfit::test
