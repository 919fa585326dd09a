// What only the exact filter promises.
#include "reference/ray_tracer.h"
#include "tests/shadows/fixture.h"

namespace sunfit::test {
namespace {

class Exact : public ShadowTest {
protected:
    Exact() : ShadowTest(kExact) {}

    reference::Truth trace(uint32_t scale = 1) const {
        return reference::RayTracer(scene, scene::poseAt(scene, {}))
            .trace(view, scale * settings.width, scale * settings.height);
    }
    uint64_t wrongPixels() const { return reference::score(trace(), render().mask.pixels).wrong(); }
    bool isAllShadowed() const {
        return pixelsEqualTo(render(), 0) == static_cast<int>(settings.width * settings.height);
    }

    /// The camera sees only ground, and a caster that lies `heightMeters` over it, hidden, shades all of it unless the
    /// frame declares as much.
    void expectDeclaredErrorClears(float heightMeters, const std::function<void(sunfit_frame&, float scale)>& declare) {
        scene::addObject(scene, scene::planeMesh(100));
        // Only its underside is drawn.
        scene::addObject(scene, scene::quadMesh({-50, heightMeters, -50}, {100, 0, 0}, {0, 0, 100}));
        scene::addObject(scene, scene::boxMesh({-1, 2, -1}, {1, 2.1F, 1}));
        const auto renderWith = [&](float scale) {
            return Viewport(scene).render(view, settings, {[&](sunfit_frame& frame) { declare(frame, scale); }});
        };
        const glm::dvec3 open(3, 0, 0);
        const glm::dvec3 shaded = glm::dvec3(0, 2, 0) - *view.towardSun * (2 / view.towardSun->y);
        EXPECT_EQ(renderWith(0.25F).visibilityAt(open), 0);
        const Shot declared = renderWith(1);
        EXPECT_EQ(declared.visibilityAt(open), 1);
        EXPECT_EQ(declared.visibilityAt(shaded), 0);
    }
};

TEST_F(Exact, MapsThatMissASlitDoNotHideWhatLiesUnderIt) {
    scene::addObject(scene, scene::planeMesh(100));
    for (const float x : {-20.002F, 0.002F})
        scene::addObject(scene, scene::quadMesh({x, 30, -20}, {20, 0, 0}, {0, 0, 40}));
    // The camera's middle column of pixels sees the ground under the slit.
    view = {.eye = {0, 10, 0}, .orthoHeightMeters = 10, .towardSun = directionAt(90, 0)};
    settings.width = 255;
    settings.shadows = {.resolution = 512, .filter = SUNFIT_FILTER_EXACT, .raster = SUNFIT_RASTER_COMPUTE};
    ASSERT_FALSE(isAllShadowed());
    scene::addObject(scene, scene::boxMesh({-0.1F, 20, -20}, {0.1F, 20.1F, 20}));
    EXPECT_TRUE(isAllShadowed());
}

TEST_F(Exact, NoLightPassesBetweenTrianglesThatShareAnEdge) {
    scene::addObject(scene, scene::planeMesh(100));
    // From straight above, this grid's vertices, edges and diagonals lie over pixels' centres.
    scene::addObject(scene, scene::heightFieldMesh(40, 200, [](float x, float z) { return 20 + std::sin(x * z); }),
                     scene::placedAt({0.05, 0, 0.05}));
    view = {.eye = {0, 10, 0}, .orthoHeightMeters = 14.4};
    for (const double elevationDegrees : {90.0, 80.0}) {
        view.towardSun = directionAt(elevationDegrees, 45);
        EXPECT_TRUE(isAllShadowed()) << elevationDegrees;
    }
}

TEST_F(Exact, OneTriangleOverEveryCellShadesThemAll) {
    scene::addObject(scene, scene::planeMesh(200));
    scene::addObject(scene, scene::triangleMesh({-3000, 30, -2000}, {3000, 30, -2000}, {0, 30, 4000}));
    EXPECT_TRUE(isAllShadowed());
}

TEST_F(Exact, AWallNearlyEdgeOnToTheSunHasItsShadows) {
    scene::addObject(scene, scene::quadMesh({-20, -10, 0}, {40, 0, 0}, {0, 20, 0}));
    for (int x = -4; x <= 4; ++x) {
        scene::addObject(scene, scene::boxMesh({0, 0, 0}, {0.4F, 0.1F, 0.3F}), scene::placedAt({x, 0.4 * x + 1, 0}));
    }
    view = {.eye = {0, 0, 8}, .towardSun = directionAt(83, 0)};
    EXPECT_LE(wrongPixels(), 10);
    // Here a whole column of the wall falls into one cell, and each peg shades all that is below it.
    view.towardSun = directionAt(89, 0);
    const Shot shot = render();
    for (int x = -4; x <= 4; ++x) {
        EXPECT_EQ(shot.visibilityAt({x + 0.2, -3, 0}), 0) << x;
        EXPECT_EQ(shot.visibilityAt({x + 0.7, -3, 0}), 1) << x;
        EXPECT_EQ(shot.visibilityAt({x + 0.2, 3.3, 0}), 1) << x;
    }
}

TEST_F(Exact, ClutterIsRightWhateverTheResolution) {
    addClutter(scene, 4);
    view = clutterView(4);
    settings.shadows.resolution = SUNFIT_MIN_RESOLUTION;
    EXPECT_LE(wrongPixels(), 15);
}

TEST_F(Exact, SurfaceErrorClearsACasterAboveItsSurface) {
    expectDeclaredErrorClears(0.1F, [](sunfit_frame& frame, float scale) { frame.surface_error = 0.1F * scale; });
}

TEST_F(Exact, SurfaceErrorInPixelsDoesToo) {
    view.orthoHeightMeters = 0.05 * settings.height;
    expectDeclaredErrorClears(0.1F, [](sunfit_frame& frame, float scale) { frame.surface_error_pixels = 2 * scale; });
}

TEST_F(Exact, EdgeSamplesApproachEachPixelsCoverage) {
    scene::addObject(scene, scene::planeMesh(200));
    for (int x = -3; x <= 3; ++x) scene::addObject(scene, scene::sphereMesh({3 * x + 15, 14, 5 + x}, 1));
    settings.width = 96;
    settings.height = 54;
    constexpr uint32_t kScale = 8;
    const reference::Truth fine = trace(kScale);
    std::vector<double> coverages(size_t{settings.width} * settings.height);
    for (uint32_t i = 0; i < fine.bytes.size(); ++i) {
        coverages[i / fine.width / kScale * settings.width + i % fine.width / kScale] +=
            fine.bytes[i] / double{kScale * kScale};
    }
    const auto errorWith = [&](uint32_t samples) {
        settings.shadows.edge_samples = samples;
        const Shot shot = render();
        double levels = 0;
        for (size_t i = 0; i < coverages.size(); ++i) levels += std::abs(shot.mask.pixels[i] - coverages[i]);
        return levels;
    };
    const double ofCenters = errorWith(1);
    EXPECT_LT(errorWith(4), 0.5 * ofCenters);
    EXPECT_LT(errorWith(16), 0.2 * ofCenters);
}

TEST_F(Exact, AHostThatNeedsOnlyTheMaskPaysForNoMap) {
    addYard(scene);
    const Shot bare = render();
    EXPECT_EQ(bare.mask.statistics.work.info.map_bytes, 0);
    EXPECT_EQ(bare.mask.statistics.work.info.render_passes, 0);
    settings.shadows.mask_only = false;
    const Shot mapped = render();
    EXPECT_GT(mapped.mask.statistics.work.info.map_bytes, 0);
    EXPECT_EQ(differingPixels(bare, mapped), 0);
}

}  // namespace
}  // namespace sunfit::test
