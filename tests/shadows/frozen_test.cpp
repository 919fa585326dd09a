// Cascades that the host freezes keep their grids and contents, and the others go on.
#include "tests/shadows/fixture.h"

namespace sunfit::test {
namespace {

constexpr uint32_t kAll = 0b1111;

/// A roof above the camera moves by 8 m in a second, over a yard that reaches to the horizon.
class Frozen : public ConfiguredTest {
protected:
    Frozen() {
        addYard(scene, 120);
        const uint32_t roof = scene::addObject(scene, scene::boxMesh({4, 9, -50}, {6, 9.1F, 50}));
        scene.instances[roof].node = addMovingNode(scene, {8, 0, 0});
        view.target.y = 2;
        view.seconds = 0;
        viewport_.emplace(scene);
    }

    Shot next(uint32_t frozenCascades) {
        const auto freeze = [=](sunfit_frame& frame) { frame.frozen_cascades = frozenCascades; };
        return viewport_->render(view, settings, {freeze});
    }

    static constexpr Tolerance kTolerance{.edgePixels = 2, .softPixels = 6};

private:
    std::optional<Viewport> viewport_;
};

TEST_P(Frozen, OneKeepsItsShadowsWhileTheOthersFollowACaster) {
    const Shot before = next(0);
    view.seconds = 1;
    const Shot shot = next(0b0001);
    const Shot after = render();
    ASSERT_TRUE(sameCascades(shot, before));
    const glsl::SunfitCascade& frozen = shot.fit.cascades[0];
    int keptPoints = 0;
    int followedPoints = 0;
    for (const glm::dvec3& point : shot.visiblePoints()) {
        if (!shot.shows(point) || std::abs(before.visibilityAt(point) - after.visibilityAt(point)) < 0.99) continue;
        // In the border the two blend.
        const glm::dvec2 fromMiddle = glm::abs(shot.texelOf(frozen, point) / 256.0 - 1.0);
        const bool inside = std::max(fromMiddle.x, fromMiddle.y) < 0.75;
        if (!inside && shot.holds(frozen, point)) continue;
        ++(inside ? keptPoints : followedPoints);
        ASSERT_NEAR(shot.visibilityAt(point), (inside ? before : after).visibilityAt(point), 0.02) << inside;
    }
    EXPECT_GT(keptPoints, 100);
    EXPECT_GT(followedPoints, 100);
    EXPECT_TRUE(isRight(next(0), kTolerance));
}

TEST_P(Frozen, TheyOutlastAMovingSunACutAndAnEmptyView) {
    const Shot first = next(0);
    view.seconds = 1;
    const scene::View home = view;
    const std::array<std::function<void()>, 3> excursions = {[&] { view.towardSun = directionAt(41, 72); },
                                                             [&] { view.eye.x = view.target.x = 30; },
                                                             [&] { view.target.y = 100; }};
    for (size_t excursion = 0; excursion < excursions.size(); ++excursion) {
        excursions[excursion]();
        EXPECT_EQ(next(kAll).counters().tiles_drawn, 0) << excursion;
        view = home;
        EXPECT_EQ(differingPixels(next(kAll), first, 1), 0) << excursion;
    }
    EXPECT_TRUE(isRight(next(0), kTolerance));
}

TEST_P(Frozen, OneOutlastsASunThatTheOthersFollow) {
    const Shot first = next(0);
    const scene::View home = view;
    view.towardSun = directionAt(50, 100);
    next(0b0001);
    view = home;
    EXPECT_TRUE(isRight(next(0b0001), kTolerance));
    view.seconds = 1;
    EXPECT_GT(differingPixels(next(0b0001), render(), 128), 100);
}

TEST_P(Frozen, TheOthersCoverWhatLeavesThem) {
    settings.shadows.disable_culling = settings.shadows.cover_back_faces = true;
    next(0);
    for (int step = 0; step < 3; ++step) {
        view.eye.x -= 3;
        view.target.x -= 4;
        const Shot shot = next(0b0101);
        EXPECT_TRUE(coversAllPoints(shot)) << step;
        EXPECT_TRUE(isRight(shot, kTolerance)) << step;
    }
}

INSTANTIATE_TEST_SUITE_P(, Frozen, testing::Values(kHardware, kCompute, kAtlas, kVsm32, kPcss),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace sunfit::test
