// Shadows hold still while camera and sun move slowly. Each path is also rendered with no history, which is a fit
// without snapping, to show that the measures can tell.
#include <iomanip>

#include <glm/gtc/type_ptr.hpp>

#include "tests/shadows/fixture.h"

namespace sunfit::test {
namespace {

constexpr int kFrames = 60;

/// The first frame's view and settings, for a path to change.
struct Moment {
    void moveCamera(const glm::dvec3& metersPerFrame) {
        view.eye += metersPerFrame * frame;
        view.target += metersPerFrame * frame;
    }
    /// A grid that is centred on a resting camera's picture holds still even without snapping.
    void drift() { moveCamera({0.025, 0, 0.015}); }

    double frame;
    scene::View view;
    renderer::Settings settings;
};
using Path = std::function<void(Moment&)>;

glm::dvec3 unitRow(const glsl::vec4& row) { return glm::normalize(glm::dvec3(glm::make_vec3(row.data()))); }

/// Where the cascade's middle ray meets the level ground.
glm::dvec3 groundUnder(const Shot& shot, const glsl::SunfitCascade& cascade) {
    const glm::dvec2 meters = (0.5 * shot.fit.lookup.resolution - shot.texelOf(cascade, shot.view.target)) *
                              glm::dvec2(glm::make_vec2(cascade.metersPerTexel.data()));
    const glm::dvec3 offset = unitRow(cascade.texelX) * meters.x + unitRow(cascade.texelY) * meters.y;
    return shot.view.target + offset - *shot.view.towardSun * (offset.y / shot.view.towardSun->y);
}

/// Whether an earlier grid has the cascade's scale and axes, and puts the ground under it at the same place in a texel.
bool continues(const Shot& shot, const glsl::SunfitCascade& cascade, const Shot& earlier) {
    const glm::dvec3 point = groundUnder(shot, cascade);
    const double sunRadians = glm::distance(*shot.view.towardSun, *earlier.view.towardSun);
    // A turning sun slides the ground across a grid by the angle times its distance from the grid's pivot.
    const double mostTexels = 0.01 + sunRadians * shot.fit.lookup.resolution;
    return std::any_of(earlier.cascades().begin(), earlier.cascades().end(), [&](const glsl::SunfitCascade& old) {
        const glm::dvec2 slide = shot.texelOf(cascade, point) - earlier.texelOf(old, point);
        return old.metersPerTexel == cascade.metersPerTexel &&
               glm::distance(unitRow(old.texelX), unitRow(cascade.texelX)) < 1e-5 + 1.1 * sunRadians &&
               glm::length(slide - glm::round(slide)) < mostTexels;
    });
}

struct Unsteadiness {
    void add(const Shot& earlier, const Shot& shot, std::span<const glm::dvec3> points) {
        for (const glsl::SunfitCascade& cascade : shot.cascades()) steps += !continues(shot, cascade, earlier);
        for (const glm::dvec3& point : points) {
            if (!shot.shows(point) || !earlier.shows(point)) continue;
            ++shownPoints;
            changedPoints += std::abs(shot.visibilityAt(point) - earlier.visibilityAt(point)) > 0.06;
        }
    }

    /// How many of the points on shadows' edges visibly change from one frame to the next.
    double flickerPercent() const { return 100.0 * changedPoints / shownPoints; }

    /// Grids that continue none of the frame before, over all frames.
    int steps = 0;
    int shownPoints = 0;
    int changedPoints = 0;
};

/// The camera sees only ground, shaded by discs above it. Texels are wider than pixels, so that the mask can be read
/// between pixels and a crawling edge shows.
class Steadiness : public ConfiguredTest {
protected:
    Steadiness() {
        scene::addObject(scene, scene::planeMesh(200));
        const uint32_t disc = scene::addMesh(scene, scene::cylinderMesh({0, 0, 0}, {0, 0.01F, 0}, 1, 1, 32));
        for (int x = -5; x <= 5; ++x) {
            for (int z = -5; z <= 5; ++z) scene::addInstance(scene, disc, scene::placedAt({3.3 * x, 7, 3.3 * z}));
        }
        view = {.eye = {0, 6, 6}, .towardSun = directionAt(60, 70)};
        settings.shadows.resolution = 128;
    }

    /// Points of the ground, near the first frame's camera, that lie on the edges of its shadows.
    static std::vector<glm::dvec3> edgePoints(const Shot& shot) {
        std::vector<glm::dvec3> points = shot.visiblePoints();
        std::erase_if(points, [&](const glm::dvec3& point) {
            return !shot.shows(point) || shot.distanceOf(point) > 9 || std::abs(shot.visibilityAt(point) - 0.5) > 0.25;
        });
        return points;
    }

    Unsteadiness measure(const Path& path, bool forgetHistory, int frames) {
        Viewport viewport(scene);
        const auto renderFrame = [&](int frame) {
            Moment at{static_cast<double>(frame), view, settings};
            at.settings.forgetHistory = forgetHistory;
            path(at);
            return viewport.render(at.view, at.settings);
        };
        Shot earlier = renderFrame(0);
        const std::vector<glm::dvec3> points = edgePoints(earlier);
        Unsteadiness result;
        for (int frame = 1; frame <= frames; ++frame) {
            Shot shot = renderFrame(frame);
            EXPECT_TRUE(coversAllPoints(shot)) << "frame " << frame;
            result.add(earlier, shot, points);
            earlier = std::move(shot);
        }
        EXPECT_GT(result.shownPoints, 100 * frames);
        return result;
    }

    void expectSteady(const Path& path, int mostSteps) {
        const Unsteadiness held = measure(path, false, kFrames);
        const Unsteadiness unsnapped = measure(path, true, kFrames / 6);
        std::cout << std::setprecision(2) << "  " << held.steps << " steps in " << kFrames << " frames; flicker "
                  << held.flickerPercent() << "%, and " << unsnapped.flickerPercent() << "% without snapping\n";
        EXPECT_LE(held.steps, mostSteps);
        EXPECT_GT(unsnapped.steps, 2 * kFrames / 6);
        EXPECT_LT(held.flickerPercent(), 0.2 * unsnapped.flickerPercent());
    }

    static void strafe(Moment& at) { at.moveCamera({0.03, 0, 0}); }

    static Path zoomBy(double degreesPerFrame) {
        return [=](Moment& at) {
            at.view.fovDegrees += degreesPerFrame * at.frame;
            at.drift();
        };
    }

    /// The sun crosses the sky along X, and is at `middleDegrees` half way.
    static Path dayAround(double middleDegrees) {
        return [=](Moment& at) {
            at.view.towardSun = directionAt(middleDegrees + 0.01 * (at.frame - kFrames / 2.0), 90);
            at.drift();
        };
    }

    void moveFarFromTheOrigin() { transformWorld(scene, view, scene::placedAt({4'000'000.3, 900.1, -4'500'000.7})); }
};

TEST_P(Steadiness, AStillCameraChangesNothingFromTheFirstFrame) {
    addClutter(scene = {}, 6);
    for (int seed = 0; seed < 3; ++seed) {
        view = clutterView(seed);
        Viewport viewport(scene);
        const Shot first = viewport.render(view, settings);
        EXPECT_GT(pixelsEqualTo(first, 0), 500);
        // Longer than a better plan is made to wait.
        for (int frame = 1; frame < 25; ++frame) {
            const Shot shot = viewport.render(view, settings);
            ASSERT_TRUE(sameCascades(shot, first)) << "view " << seed << ", frame " << frame;
            ASSERT_EQ(differingPixels(shot, first), 0) << "view " << seed << ", frame " << frame;
        }
    }
}

TEST_P(Steadiness, WhileStrafing) { expectSteady(strafe, 6); }

TEST_P(Steadiness, WhileStrafingFarFromTheOrigin) {
    moveFarFromTheOrigin();
    expectSteady(strafe, 6);
}

TEST_P(Steadiness, WhileWalkingForward) {
    expectSteady([](Moment& at) { at.moveCamera({0, 0, -0.03}); }, 6);
}

TEST_P(Steadiness, WhileTurning) {
    expectSteady(
        [](Moment& at) { at.view.target = at.view.eye - directionAt(45, 0.3 * at.frame) * glm::length(at.view.eye); },
        12);
}

TEST_P(Steadiness, WhileZoomingIn) { expectSteady(zoomBy(-0.15), 8); }

TEST_P(Steadiness, WhileZoomingOut) { expectSteady(zoomBy(0.1), 20); }

TEST_P(Steadiness, UnderSubPixelJitter) {
    expectSteady([](Moment& at) { at.settings.jitterPixels = glm::fract(glm::dvec2(0.7549, 0.5698) * at.frame) - 0.5; },
                 2);
}

TEST_P(Steadiness, ThroughASlowDay) { expectSteady(dayAround(40), 6); }

TEST_P(Steadiness, AsTheSunPassesThroughTheZenith) { expectSteady(dayAround(90), 6); }

TEST_P(Steadiness, ThroughASlowDayFarFromTheOrigin) {
    moveFarFromTheOrigin();
    expectSteady(dayAround(40), 6);
}

TEST_P(Steadiness, ShadowsFollowAQuickSunThroughTheZenithAndNoGridFlips) {
    settings.shadows = GetParam().shadows;
    Viewport viewport(scene);
    std::optional<glm::dvec3> across;
    for (int degrees = -8; degrees <= 8; ++degrees) {
        SCOPED_TRACE(degrees);
        view.towardSun = directionAt(90 + degrees, 90);
        const Shot shot = viewport.render(view, settings);
        EXPECT_TRUE(isRight(shot));
        const glm::dvec3 axis = unitRow(shot.fit.cascades[0].texelX);
        EXPECT_LT(glm::distance(axis, across.value_or(axis)), glm::radians(1.01));
        across = axis;
    }
}

TEST_P(Steadiness, GridsGrowAtOnceAndShrinkLate) {
    view.eye = {0, 6, 0};
    Viewport viewport(scene);
    const auto texelSidesMeters = [&](int zoomSteps) {
        // Each step is too small to be taken for a cut.
        view.orthoHeightMeters = 6 * std::pow(1.12, zoomSteps);
        const Shot shot = viewport.render(view, settings);
        EXPECT_TRUE(coversAllPoints(shot)) << zoomSteps;
        double meters = 0;
        for (const auto& cascade : shot.cascades()) meters += cascade.metersPerTexel[0] + cascade.metersPerTexel[1];
        return meters;
    };
    const double narrow = texelSidesMeters(0);
    double wide = 0;
    for (int step = 1; step <= 3; ++step) wide = texelSidesMeters(step);
    EXPECT_GT(wide, 1.25 * narrow);
    for (int step = 2; step >= 0; --step) EXPECT_GE(texelSidesMeters(step), wide);
    for (int frame = 0; frame < 30; ++frame) texelSidesMeters(0);
    EXPECT_LT(texelSidesMeters(0), 1.15 * narrow);
}

TEST_P(Steadiness, GroundThatAMovingWallRevealsIsCoveredAtOnce) {
    view = {.eye = {0, 2, 6}, .target = {0, 1, 0}, .towardSun = directionAt(60, 20)};
    scene = {};
    addYard(scene, 400);
    const uint32_t wall = scene::addObject(scene, scene::boxMesh({-9, -1, 3.9F}, {9, 5, 4}));
    scene.instances[wall].node = addMovingNode(scene, {0, -7, 0});
    settings.shadows = GetParam().shadows;
    settings.shadows.cover_back_faces = true;
    Viewport viewport(scene);
    view.seconds = 0;
    EXPECT_LT(viewport.render(view, settings).fit.visibleDistances[1], 3);
    view.seconds = 1;
    const Shot shot = viewport.render(view, settings);
    EXPECT_TRUE(coversAllPoints(shot));
    EXPECT_TRUE(isRight(shot));
}

TEST_P(Steadiness, TheFirstFrameAfterACutEqualsAFreshOne) {
    const std::array<std::function<void()>, 5> cuts = {
        [&] { view.eye.x = view.target.x = 7; }, [&] { view.target.x += 4; }, [&] { view.fovDegrees = 30; },
        [&] { view.towardSun = directionAt(45, 200); }, [&] { view.orthoHeightMeters = 9; }};
    Viewport viewport(scene);
    viewport.render(view, settings);
    for (size_t cut = 0; cut < cuts.size(); ++cut) {
        SCOPED_TRACE(cut);
        cuts[cut]();
        const Shot shot = viewport.render(view, settings);
        const Shot fresh = render();
        EXPECT_TRUE(sameCascades(shot, fresh));
        EXPECT_EQ(differingPixels(shot, fresh), 0);
        EXPECT_GT(pixelsEqualTo(shot, 0), 1000);
    }
}

INSTANTIATE_TEST_SUITE_P(, Steadiness, bothFits(), testing::PrintToStringParamName());

using SoftSteadiness = Steadiness;

TEST_P(SoftSteadiness, WhileStrafing) {
    settings.shadows.sun_degrees = 1;
    expectSteady(strafe, 6);
}

INSTANTIATE_TEST_SUITE_P(, SoftSteadiness, testing::Values(kVsm16, kVsm32, kPcss), testing::PrintToStringParamName());

}  // namespace
}  // namespace sunfit::test
