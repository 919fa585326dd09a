// What the G-buffer holds, seen through the mask, and the mask's conventions.
#include <gmock/gmock.h>

#include "tests/renderer/fixture.h"

namespace sunfit::test {
namespace {

using Mask = RendererTest;
using RoofMask = RoofTest;
using testing::Each;

TEST_F(Mask, TheSkyIsLitAndFacesTurnedFromTheSunAreDark) {
    scene::addObject(scene, square());
    const renderer::Frame mask = render();
    EXPECT_EQ(darkPixels(mask), kSquarePixels);
    EXPECT_EQ(mask.at(32, 31), 0);
    EXPECT_EQ(mask.at(47, 16), 0);
    EXPECT_EQ(std::count(mask.pixels.begin(), mask.pixels.end(), 255), 64 * 64 - kSquarePixels);
}

TEST_F(Mask, HasNoCosineTerm) {
    scene::addObject(scene, square());
    view.towardSun = glm::normalize(glm::dvec3(3, 0, 1));
    EXPECT_THAT(render().pixels, Each(255));
}

TEST_F(Mask, IsAllLitWithoutASun) {
    scene::addObject(scene, square());
    view.towardSun.reset();
    EXPECT_THAT(render().pixels, Each(255));
}

TEST_F(Mask, OfAnEmptySceneIsAllLit) { EXPECT_THAT(render().pixels, Each(255)); }

TEST_F(Mask, PerspectiveFollowsTheFieldOfViewAndTheClipPlanes) {
    scene::addObject(scene, square());
    renderer::Renderer renderer(headless, scene);
    view = {.eye = {0, 0, 2}, .fovDegrees = 90, .towardSun = view.towardSun};
    EXPECT_EQ(darkPixels(renderer.render(view, settings)), kSquarePixels);
    view.farMeters = 1.9;
    EXPECT_EQ(darkPixels(renderer.render(view, settings)), 0);
    view.nearMeters = 2.1;
    view.farMeters = 10;
    EXPECT_EQ(darkPixels(renderer.render(view, settings)), 0);
}

TEST_F(Mask, JitterMovesThePictureRightAndDown) {
    scene::addObject(scene, square());
    settings.jitterPixels = {0.75, 0.75};
    const renderer::Frame mask = render();
    EXPECT_EQ(darkPixels(mask), kSquarePixels);
    EXPECT_EQ(mask.at(48, 32), 0);
}

TEST_F(Mask, MirroredInstancesKeepTheirFrontAndZeroScalesVanish) {
    const uint32_t mesh = scene::addMesh(scene, square());
    for (const double scaleX : {1.0, -1.0, 0.0})
        scene::addInstance(scene, mesh, scene::placedAt({}, 0, {scaleX, 1, 1}));
    EXPECT_EQ(darkPixels(render()), 2 * kSquarePixels);
}

TEST_F(Mask, BackFacesShowOnlyWhereTheMaterialIsDoubleSided) {
    scene::addObject(scene, square(), scene::placedAt({}, 180));
    EXPECT_EQ(darkPixels(render()), 0);
    scene.materials[0].doubleSided = true;
    EXPECT_EQ(darkPixels(render()), kSquarePixels);
}

TEST_F(Mask, CutOutsEndWhereTheFilteredAlphaReachesTheCutoff) {
    // Alpha rises from 0 at a quarter of the square's width to 1 at three quarters.
    const scene::Texture ramp{.image = scene::addImage(scene, {2, 1, {0, 0, 0, 0, 0, 0, 0, 255}}),
                              .wrapU = scene::Wrap::Clamp};
    const uint32_t material = scene::addMaterial(
        scene, {.baseColorTexture = ramp, .alphaMode = scene::AlphaMode::Mask, .alphaCutoff = 0.75F});
    scene::addObject(scene, square(), glm::dmat4(1), material);
    EXPECT_EQ(darkPixels(render()), kSquarePixels * 3 / 8);
    scene.materials[material].alphaMode = scene::AlphaMode::Blend;
    EXPECT_EQ(darkPixels(render()), kSquarePixels / 2);
    scene.materials[material].baseColor.a = 0.4F;
    EXPECT_EQ(darkPixels(render()), 0);
}

TEST_F(Mask, MorphedInstancesFollowTheViewsTime) {
    scene::Mesh mesh = square();
    mesh.morphTargets.push_back({mesh.positions});
    const uint32_t node = scene::addNode(scene, {});
    scene.instances[scene::addObject(scene, mesh)].node = node;
    scene.animation.push_back(
        {.node = node, .property = scene::AnimatedProperty::MorphWeights, .seconds = {0, 1}, .values = {0, 1}});
    renderer::Renderer renderer(headless, scene);
    for (const int side : {1, 2, 1}) {
        view.seconds = side - 1;
        EXPECT_EQ(darkPixels(renderer.render(view, settings)), side * side * kSquarePixels);
    }
}

TEST_F(RoofMask, IsTheSameInEveryDepthConvention) {
    renderer::Renderer renderer(headless, scene);
    for (const auto precision : {SUNFIT_DEPTH_FLOAT32, SUNFIT_DEPTH_UNORM24, SUNFIT_DEPTH_UNORM16}) {
        if (precision == SUNFIT_DEPTH_UNORM24 && !headless.hasDepthFormat(gpu::Format::Depth24)) continue;
        for (const bool reversed : {true, false}) {
            SCOPED_TRACE(testing::Message() << "precision " << precision << ", reversed " << reversed);
            settings.depthPrecision = precision;
            settings.reversedDepth = reversed;
            expectShadowBesideRoof(renderer.render(view, settings));
        }
    }
}

TEST_F(RoofMask, IsTheSameInARectangleOfALargerImage) {
    settings.marginBefore = {5, 11};
    settings.marginAfter = {7, 2};
    expectShadowBesideRoof(render());
}

TEST_F(RoofMask, IsTheSameWithoutNormals) {
    settings.giveNormals = false;
    expectShadowBesideRoof(render());
}

TEST_F(RoofMask, IsTheSameFarFromTheOriginByMatrixOrByVertices) {
    const glm::vec3 far(6e6F, 0, -4e6F);
    scene.instances[0].nodeFromMesh = scene::placedAt(far);
    for (glm::vec3& position : scene.meshes[1].positions) position += far;
    view.eye += far;
    view.target += far;
    expectShadowBesideRoof(render());
}

TEST_F(RoofMask, GlassNeitherCastsNorHidesTheShadow) {
    scene::addObject(scene, scene::planeMesh(5, 1.5F), glm::dmat4(1), scene::addMaterial(scene, {.transmission = 1}));
    expectShadowBesideRoof(render());
}

TEST_F(RoofMask, ComesWithStatistics) {
    const renderer::Statistics statistics = render().statistics;
    EXPECT_GE(statistics.work.info.map_bytes, 2 * 256 * 256 * 4);
    EXPECT_GE(statistics.work.counters.triangles_rasterized, 2);
    EXPECT_LE(statistics.work.counters.triangles_rasterized, 2 * 4);
    double allStagesMs = 0;
    for (const renderer::StageTime& stage : statistics.stages) allStagesMs += stage.milliseconds;
    EXPECT_GT(statistics.shadowsGpuMs, 0);
    EXPECT_LT(statistics.shadowsGpuMs, allStagesMs);
}

}  // namespace
}  // namespace sunfit::test
