// What one frame's fit holds.
#include "tests/shadows/fixture.h"

namespace sunfit::test {
namespace {

using Fit = ConfiguredTest;
using DepthRange = ShadowTest;

struct SphereFit : ShadowTest {
    SphereFit() : ShadowTest(kSphere) {}
};

TEST_F(DepthRange, IsTheDepthBuffersByEitherReduction) {
    addClutter(scene, 4);
    settings.shadows.cover_back_faces = true;
    Viewport oneDispatch(scene);
    Viewport pingPong(scene, Device::plain());
    // The ping-pong takes one step up to 256 pixels, two up to 2048, and then three.
    for (const glm::uvec2 size : {glm::uvec2(1, 1), {33, 17}, {256, 144}, {261, 290}, {2100, 40}, {9, 2100}}) {
        SCOPED_TRACE(testing::Message() << size.x << " x " << size.y);
        settings.width = size.x;
        settings.height = size.y;
        view.fovDegrees = 50.0 * size.y / std::max(size.x, size.y);
        const Shot shot = oneDispatch.render(view, settings);
        glm::dvec2 range(INFINITY, 0);
        for (const glm::dvec3& point : shot.visiblePoints()) {
            range = {std::min(range.x, shot.distanceOf(point)), std::max(range.y, shot.distanceOf(point))};
        }
        EXPECT_NEAR(shot.fit.visibleDistances[0] / range.x, 1, 1e-5);
        EXPECT_NEAR(shot.fit.visibleDistances[1] / range.y, 1, 1e-5);
        EXPECT_EQ(pingPong.render(view, settings).fit.visibleDistances, shot.fit.visibleDistances);
    }
}

TEST_P(Fit, UsesOneToEightCascadesOfTheSameResolution) {
    addYard(scene);
    Viewport viewport(scene);
    std::vector<Shot> shots;
    for (uint32_t count = 1; count <= SUNFIT_MAX_CASCADES; ++count) {
        SCOPED_TRACE(count);
        settings.shadows.cascade_count = count;
        const Shot& shot = shots.emplace_back(viewport.render(view, settings));
        EXPECT_EQ(shot.fit.cascadeCount, count);
        EXPECT_TRUE(isRight(shot, {.edgePixels = 2, .softPixels = 6}));
        const auto mapBytes = [](const Shot& of) {
            return static_cast<double>(of.mask.statistics.work.info.map_bytes);
        };
        EXPECT_NEAR(mapBytes(shot) / mapBytes(shots.front()), count, 0.01);
    }
    const glm::dvec3 nearGround(0, 0, 4);
    EXPECT_LT(shots.back().texelSidesMetersAt(nearGround), 0.5 * shots.front().texelSidesMetersAt(nearGround));
}

TEST_P(Fit, CoversFacesTurnedFromTheSunOnlyIfAsked) {
    scene::addObject(scene, scene::planeMesh(4));
    scene::addObject(scene, scene::quadMesh({-60, -60, -60}, {120, 0, 0}, {0, 90, 0}));
    view = {.eye = {0, 2, 5}, .towardSun = directionAt(70, 180)};
    const Shot frontOnly = render();
    EXPECT_LT(frontOnly.fit.visibleDistances[1], 10);
    EXPECT_FALSE(coversAllPoints(frontOnly));
    settings.shadows.cover_back_faces = true;
    const Shot both = render();
    EXPECT_TRUE(coversAllPoints(both));
    EXPECT_EQ(differingPixels(both, frontOnly), 0);
}

TEST_P(Fit, EndsAtTheGreatestDistanceAndShadowsFadeBeforeIt) {
    scene::addObject(scene, scene::planeMesh(1000));
    scene::addObject(scene, scene::planeMesh(1000, 20));
    view = {.eye = {0, 15, 0}, .target = {0, 0, -25}, .towardSun = directionAt(70, 30)};
    settings.shadows.max_distance = 40;
    const Shot shot = render();
    EXPECT_NEAR(shot.fit.visibleDistances[1], 39.5, 0.5);
    int fading = 0;
    double worstError = 0;
    for (const glm::dvec3& point : shot.visiblePoints()) {
        const glm::uvec2 pixel(shot.pixelOf(point));
        const double expected = std::clamp((shot.distanceOf(point) - 36) / 4, 0.0, 1.0);
        fading += expected > 0 && expected < 1;
        worstError = std::max(worstError, std::abs(shot.mask.at(pixel.x, pixel.y) / 255.0 - expected));
    }
    EXPECT_GT(fading, 1000);
    EXPECT_LT(worstError, 0.01);
}

INSTANTIATE_TEST_SUITE_P(, Fit, bothFits(), testing::PrintToStringParamName());

/// The corners of the frustum between two view distances.
std::vector<glm::dvec3> sliceCorners(const Shot& shot, double nearMeters, double farMeters) {
    const scene::Box slice{{-1, -1, nearMeters}, {1, 1, farMeters}};
    const glm::dvec2 aspect(static_cast<double>(shot.mask.width) / shot.mask.height, 1);
    std::vector<glm::dvec3> corners;
    for (int index = 0; index < 8; ++index) {
        const glm::dvec3 corner = slice.corner(index);
        const double heightMeters =
            shot.view.orthoHeightMeters.value_or(2 * corner.z * std::tan(glm::radians(shot.view.fovDegrees) / 2));
        const glm::dvec3 inView(glm::dvec2(corner) * aspect * (0.5 * heightMeters), -corner.z);
        corners.push_back(shot.camera.eye + shot.camera.worldFromAxes * inView);
    }
    return corners;
}

TEST_F(SphereFit, EnclosesEachSliceOfTheVisibleRangeAndLittleMore) {
    addClutter(scene, 5);
    for (int seed = 0; seed < 6; ++seed) {
        view = clutterView(seed);
        view.fovDegrees = 20 + 18 * seed;
        if (seed == 5) view.orthoHeightMeters = 20;
        const Shot shot = render();
        ASSERT_EQ(shot.fit.cascadeCount, 4);
        const auto splitAt = [&](double share) {
            const glm::dvec2 range(shot.fit.visibleDistances[0], shot.fit.visibleDistances[1]);
            return view.orthoHeightMeters ? std::lerp(range.x, range.y, share)
                                          : range.x * std::pow(range.y / range.x, share);
        };
        for (int slice = 0; slice < 4; ++slice) {
            SCOPED_TRACE(testing::Message() << "view " << seed << ", slice " << slice);
            const glsl::SunfitCascade& cascade = shot.fit.cascades[slice];
            const std::vector<glm::dvec3> corners =
                sliceCorners(shot, splitAt(slice / 4.0), splitAt((slice + 1) / 4.0));
            for (const glm::dvec3& corner : corners) EXPECT_TRUE(shot.holds(cascade, corner));
            const double longestMeters =
                std::max(glm::distance(corners[0], corners[7]), glm::distance(corners[4], corners[7]));
            EXPECT_EQ(cascade.metersPerTexel[0], cascade.metersPerTexel[1]);
            EXPECT_NEAR(cascade.metersPerTexel[0] * shot.fit.lookup.resolution / longestMeters, 1.2, 0.2);
        }
    }
}

}  // namespace
}  // namespace sunfit::test
