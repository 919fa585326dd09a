// Cameras, suns and worlds that a fit could assume away.
#include <glm/ext/matrix_transform.hpp>

#include "tests/shadows/fixture.h"

namespace sunfit::test {
namespace {

using Suns = ConfiguredTest;
using Planes = ConfiguredTest;

class Cameras : public ConfiguredTest {
protected:
    Cameras() { addYard(scene); }

    /// Rounding may place the grid differently, which moves edges by a part of a texel.
    static void expectSameShadows(const Shot& a, const Shot& b) { EXPECT_LE(differingPixels(a, b, 128), 20); }
};

TEST_P(Suns, ExactlyOverhead) {
    addYard(scene);
    view.towardSun = {0, 1, 0};
    EXPECT_TRUE(isRight(render()));
}

TEST_P(Suns, AlongAgainstAndAcrossTheViewDirection) {
    addYard(scene);
    const glm::dvec3 back = glm::normalize(view.eye - view.target);
    scene::addObject(scene, scene::sphereMesh(20.0 * back + glm::dvec3(4, 0, 0), 1.5F));
    view.towardSun = back;
    EXPECT_TRUE(isRight(render()));

    view = {.eye = {9, 1, 0}, .target = {0, 3, 0}};
    view.towardSun = glm::normalize(view.target - view.eye);
    EXPECT_TRUE(isRight(render()));

    view = yardView();
    view.up = {1, 1, 0};
    view.towardSun = scene::worldFromCameraAxes(view)[0] * -1.0;
    EXPECT_TRUE(isRight(render()));
}

TEST_P(Suns, LowOverTwoKilometersLeaveNoAcneAndShadowsTouchTheirCasters) {
    scene::addObject(scene, scene::planeMesh(2000));
    scene::addObject(scene, scene::boxMesh({0, 0, -2}, {0.3F, 0.6F, 2}));
    Viewport viewport(scene);
    for (const double elevationDegrees : {5, 7, 12, 20}) {
        SCOPED_TRACE(elevationDegrees);
        view = {.eye = {-1, 1.7, 5}, .target = {-1, 0.5, 0}, .towardSun = directionAt(elevationDegrees, 90)};
        const Shot shot = viewport.render(view, settings);
        EXPECT_LT(shot.visibilityAt({-0.05, 0, 1}), 0.05);
        EXPECT_GT(shot.fit.visibleDistances[1], 200);
        // The ray tracer does not score the ground under the lowest sun, so geometry says where it is lit.
        int blemished = 0;
        for (const glm::dvec3& point : shot.visiblePoints()) {
            const glm::uvec2 pixel(shot.pixelOf(point));
            blemished += std::abs(point.z) > 2.6 && shot.mask.at(pixel.x, pixel.y) < 250;
        }
        EXPECT_EQ(blemished, 0);
    }
}

TEST_P(Suns, BelowTheHorizonAreHiddenByTheGround) {
    scene::addObject(scene, scene::planeMesh(20));
    // The ground's edge, 10 m from the wall, shades it up to 10 * tan(15 degrees) = 2.68 m.
    scene::addObject(scene, scene::boxMesh({-4, 0, -1}, {4, 6, 0}));
    view = {.eye = {0, 3, 9}, .target = {0, 2.5, 0}, .towardSun = directionAt(-15, 0)};
    const Shot shot = render();
    EXPECT_TRUE(isRight(shot));
    EXPECT_EQ(shot.visibilityAt({0, 2.5, 0}), 0);
    EXPECT_EQ(shot.visibilityAt({0, 2.9, 0}), 1);
    EXPECT_EQ(shot.visibilityAt({0, 0, 1}), 0);
}

TEST_P(Planes, FarFromAFigureLeaveItAsSharpAsPlanesSetByHand) {
    scene::addObject(scene, scene::planeMesh(4));
    scene::addObject(scene, scene::cylinderMesh({0, 0, 0}, {0, 2, 0}, 0.3F, 0.2F));
    view = {.eye = {0, 3, 4}, .nearMeters = 2, .farMeters = 8, .towardSun = directionAt(50, 70)};
    const glm::dvec3 inShadow(-0.8, 0, -0.3);
    const Shot byHand = render();
    view.nearMeters = 0.01;
    for (const double farMeters : {500.0, 1e5}) {
        view.farMeters = farMeters;
        const Shot shot = render();
        EXPECT_TRUE(isRight(shot));
        EXPECT_NEAR(shot.texelSidesMetersAt(inShadow) / byHand.texelSidesMetersAt(inShadow), 1, 0.1);
    }
}

TEST_P(Planes, AHugeOneLeavesABoxSharpAtAnyPitch) {
    scene::addObject(scene, scene::planeMesh(10'000));
    scene::addObject(scene, scene::boxMesh({-1, 0, -1}, {1, 2, 1}));
    Viewport viewport(scene);
    for (const double pitchDegrees : {8, 24, 40, 65, 89}) {
        view.eye = 7.0 * directionAt(pitchDegrees, -20);
        EXPECT_TRUE(isRight(viewport.render(view, settings))) << "pitch " << pitchDegrees;
    }
}

TEST_P(Cameras, Orthographic) {
    view.orthoHeightMeters = 10;
    EXPECT_TRUE(isRight(render()));
    view.farMeters = 2000;
    EXPECT_TRUE(isRight(render()));
}

TEST_P(Cameras, WithATenDegreeOrA120DegreeLens) {
    view.fovDegrees = 120;
    view.eye *= 0.5;
    EXPECT_TRUE(isRight(render()));
    view.fovDegrees = 10;
    view.eye *= 10;
    EXPECT_TRUE(isRight(render()));
}

TEST_P(Cameras, WithAFiniteOrInfiniteFarPlaneAndStandardOrReversedDepth) {
    const Shot ordinary = render();
    for (const double farMeters : {60.0, double{INFINITY}}) {
        for (const bool reversed : {true, false}) {
            SCOPED_TRACE(testing::Message() << "far " << farMeters << ", reversed " << reversed);
            view.farMeters = farMeters;
            settings.reversedDepth = reversed;
            const Shot shot = render();
            EXPECT_TRUE(isRight(shot));
            expectSameShadows(shot, ordinary);
        }
    }
}

TEST_P(Cameras, LookingStraightDown) {
    view.eye = {0, 14, 0};
    EXPECT_TRUE(isRight(render()));
}

TEST_P(Cameras, InAYDownOrZUpWorld) {
    const Shot yUp = render();
    for (const char* world : {"Z up", "Y down"}) {
        SCOPED_TRACE(world);
        transformWorld(scene, view, glm::rotate(glm::dmat4(1), glm::radians(90.0), {1, 0, 0}));
        const Shot shot = render();
        EXPECT_TRUE(isRight(shot));
        expectSameShadows(shot, yUp);
    }
}

TEST_P(Cameras, WithALeftHandedViewSpaceOrAFlippedY) {
    const auto lookAlongPlusZ = [](sunfit_frame& frame) {
        for (int row = 0; row < 4; ++row) {
            frame.camera.world_from_view[8 + row] *= -1;
            frame.camera.clip_from_view[8 + row] *= -1;
        }
    };
    const auto flipY = [](sunfit_frame& frame) {
        for (int column = 0; column < 4; ++column) frame.camera.clip_from_view[4 * column + 1] *= -1;
        frame.camera.flipped_y = true;
    };
    EXPECT_TRUE(isRight(Viewport(scene).render(view, settings, {lookAlongPlusZ})));
    EXPECT_TRUE(isRight(Viewport(scene).render(view, settings, {flipY})));
}

TEST_P(Cameras, SixThousandKilometersFromTheOrigin) {
    const Shot atOrigin = render();
    transformWorld(scene, view, scene::placedAt({4'000'000.3, 2'000'000.7, -4'000'000.1}));
    const Shot shot = render();
    EXPECT_TRUE(isRight(shot));
    EXPECT_EQ(differingPixels(shot, atOrigin, 8), 0);
}

TEST_P(Cameras, WithAnOriginThatTheHostMoves) {
    const glm::dvec3 shift(-8192, 0, 4096);
    const uint32_t root = addMovingNode(scene, shift);
    for (scene::Instance& instance : scene.instances) instance.node = root;
    Viewport viewport(scene);
    // The first move is too short to be taken for a cut.
    for (const double seconds : {0.0, 0x1p-15, 1.0}) {
        view.seconds = seconds;
        view.eye = yardView().eye + seconds * shift;
        view.target = seconds * shift;
        EXPECT_TRUE(isRight(viewport.render(view, settings))) << seconds;
    }
}

INSTANTIATE_TEST_SUITE_P(, Suns, everyConfiguration(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, Planes, everyConfiguration(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, Cameras, everyConfiguration(), testing::PrintToStringParamName());

}  // namespace
}  // namespace sunfit::test
