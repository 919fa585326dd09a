// Scenes whose shadows follow from geometry.
#include "reference/ray_tracer.h"

#include <algorithm>
#include <numbers>

#include <gtest/gtest.h>

#include "scene/builtin/shapes.h"

namespace sunfit::reference {
namespace {

using namespace scene;

constexpr uint32_t kSidePixels = 80;
constexpr double kSideMeters = 8;
constexpr double kMetersPerPixel = kSideMeters / kSidePixels;

/// Looks straight down on 8 m of ground. The sun is 45 degrees up, so a shadow falls its caster's height along +X.
View mapView(const glm::dvec3& center = glm::dvec3(0)) {
    return {.eye = center + glm::dvec3(0, 5, 0),
            .target = center,
            .orthoHeightMeters = kSideMeters,
            .towardSun = glm::normalize(glm::dvec3(-1, 1, 0))};
}

Truth trace(const Scene& scene, const View& view = mapView()) {
    return RayTracer(scene, poseAt(scene, view.seconds)).trace(view, kSidePixels, kSidePixels);
}

uint8_t onMap(const Truth& truth, double x, double z) {
    const glm::uvec2 pixel((glm::dvec2(x, z) + kSideMeters / 2) / kMetersPerPixel);
    return truth.at(pixel.x, pixel.y);
}

int64_t count(const Truth& truth, uint8_t value) { return std::count(truth.bytes.begin(), truth.bytes.end(), value); }

double shadowSquareMeters(const Truth& truth) {
    return static_cast<double>(count(truth, kShadowed)) * kMetersPerPixel * kMetersPerPixel;
}

Scene ground() {
    Scene scene;
    addObject(scene, planeMesh(100));
    return scene;
}

/// A 2 m square out of the map's sight, whose shadow is centred on the map. U grows with X and V with -Z.
Mesh canopy() { return quadMesh({-11, 10, 1}, {2, 0, 0}, {0, 0, -2}); }

Scene groundUnder(Mesh caster, const Material& material = matte(), const std::vector<uint8_t>& alphas2x2 = {}) {
    Scene scene = ground();
    const uint32_t index = addMaterial(scene, material);
    if (!alphas2x2.empty()) {
        Image image{2, 2};
        for (const uint8_t alpha : alphas2x2) image.rgba.insert(image.rgba.end(), {255, 255, 255, alpha});
        scene.materials[index].baseColorTexture.image = addImage(scene, image);
    }
    addObject(scene, std::move(caster), glm::dmat4(1), index);
    return scene;
}

TEST(AreaSun, AStraightEdgeHidesASegmentOfTheDisc) {
    Scene scene = ground();
    addObject(scene, quadMesh({0, 20, -50}, {50, 0, 0}, {0, 0, 100}));
    View view = mapView();
    view.towardSun = {0, 1, 0};
    const Truth truth = RayTracer(scene, poseAt(scene, {})).trace(view, kSidePixels, kSidePixels, 10);
    for (uint32_t x = 0; x < kSidePixels; ++x) {
        const double meters = (x + 0.5) * kMetersPerPixel - kSideMeters / 2;
        const double radii = std::clamp(meters / (20 * std::tan(glm::radians(5.0))), -1.0, 1.0);
        const double share = (std::acos(radii) - radii * std::sqrt(1 - radii * radii)) / std::numbers::pi;
        EXPECT_NEAR(truth.discShares[x] / 255.0, share, 0.025) << meters;
    }
    // A hard edge is off by 4 / (3 pi) of the penumbra's radius.
    EXPECT_NEAR(score(truth, truth.bytes).meanAbsoluteError.value_or(0), 0.4244 * 1.75 / kSideMeters, 0.002);
}

TEST(RayTracer, PoleCastsItsHeightOverTheTangentOfTheSunsElevation) {
    const Scene scene = groundUnder(boxMesh({-3.2, 0, 1}, {-3, 2, 1.1}));
    for (const double elevationDegrees : {20.0, 45.0, 70.0}) {
        View view = mapView();
        view.towardSun = {-std::cos(glm::radians(elevationDegrees)), std::sin(glm::radians(elevationDegrees)), 0};
        const Truth truth = trace(scene, view);
        EXPECT_NEAR(shadowSquareMeters(truth) / 0.1, 2 / std::tan(glm::radians(elevationDegrees)), kMetersPerPixel);
        EXPECT_EQ(onMap(truth, -2.95, 1.05), kShadowed);
        EXPECT_EQ(onMap(truth, -3.05, 1.05), kLit);
    }
}

TEST(RayTracer, PerspectiveRaysSpanTheVerticalFieldOfView) {
    const Scene scene = groundUnder(canopy());
    View view = mapView();
    view.orthoHeightMeters.reset();
    view.fovDegrees = 90;
    const Truth truth = RayTracer(scene, poseAt(scene, {})).trace(view, 150, 50);
    EXPECT_EQ(count(truth, kShadowed), 10 * 10);  // A pixel covers 0.2 m.
    EXPECT_EQ(truth.at(70, 20), kShadowed);
    EXPECT_EQ(truth.at(79, 29), kShadowed);
}

TEST(RayTracer, ClipsByDepthAlongTheViewButClippedSurfacesStillCast) {
    const Scene scene = groundUnder(planeMesh(100, 3));
    for (const std::optional<double> orthoHeightMeters : {std::optional(8.0), std::optional<double>()}) {
        View view = mapView();
        view.orthoHeightMeters = orthoHeightMeters;
        EXPECT_EQ(count(trace(scene, view), kLit), kSidePixels * kSidePixels);
        view.nearMeters = 2.01;
        view.farMeters = 5.01;
        EXPECT_EQ(count(trace(scene, view), kShadowed), kSidePixels * kSidePixels);
        view.farMeters = 4.99;
        EXPECT_EQ(count(trace(scene, view), kNotScored), kSidePixels * kSidePixels);
    }
}

TEST(RayTracer, SkyAndGrazedFacesAreNotScored) {
    EXPECT_EQ(count(trace(Scene{}), kNotScored), kSidePixels * kSidePixels);
    View view = mapView();
    for (const double cosine : {-0.5, 0.099, 0.101}) {
        view.towardSun = {std::sqrt(1 - cosine * cosine), cosine, 0};
        EXPECT_EQ(count(trace(ground(), view), cosine < 0.1 ? kNotScored : kLit), kSidePixels * kSidePixels);
    }
}

TEST(RayTracer, PixelOnASilhouetteIsNotScored) {
    const auto besideEdge = [](float pixelsFromCenter) {
        return onMap(trace(groundUnder(boxMesh({0.05F + pixelsFromCenter * 0.1F, 0, -1}, {1, 1, 1}))), 0.05, 0.05);
    };
    EXPECT_EQ(besideEdge(0.01F), kNotScored);
    EXPECT_EQ(besideEdge(0.03F), kLit);
}

TEST(RayTracer, PixelOnASharpCreaseIsNotScored) {
    const auto onRidge = [](float slope) {
        Scene scene;
        addObject(scene, heightFieldMesh(2, 2, [&](float x, float) { return -slope * std::abs(x); }),
                  placedAt({0.051, 0, 0}));
        return onMap(trace(scene), 0.05, 0.05);
    };
    EXPECT_EQ(onRidge(std::tan(glm::radians(29.0F))), kLit);
    EXPECT_EQ(onRidge(std::tan(glm::radians(31.0F))), kNotScored);
}

TEST(RayTracer, WithNoSunAllButTheSkyIsLit) {
    Scene scene;
    addObject(scene, planeMesh(2));
    addObject(scene, canopy());
    View view = mapView();
    view.towardSun.reset();
    const Truth truth = trace(scene, view);
    EXPECT_EQ(count(truth, kLit), 20 * 20);
    EXPECT_EQ(count(truth, kShadowed), 0);
}

TEST(RayTracer, CameraLooksThroughBackFacesButTheSunDoesNot) {
    const Mesh facingDown = quadMesh({-1, 3, -1}, {2, 0, 0}, {0, 0, 2});
    View view = mapView();
    view.towardSun = {0, 1, 0};
    EXPECT_NEAR(shadowSquareMeters(trace(groundUnder(facingDown), view)), 4, 1e-9);
    EXPECT_EQ(count(trace(groundUnder(facingDown, {.doubleSided = true}), view), kLit), kSidePixels * kSidePixels);
}

TEST(RayTracer, GlassIsNeitherSeenNorCasts) {
    Scene scene = groundUnder(planeMesh(100, 3), {.transmission = 0.5F});
    addObject(scene, canopy());
    EXPECT_NEAR(shadowSquareMeters(trace(scene)), 4, 1e-9);
}

TEST(RayTracer, CutOutCheckerCastsItsPattern) {
    const Truth truth = trace(groundUnder(canopy(), {.alphaMode = AlphaMode::Mask}, {255, 0, 0, 255}));
    EXPECT_NEAR(shadowSquareMeters(truth), 2, 1e-9);
    EXPECT_EQ(onMap(truth, -0.5, 0.5), kShadowed);
    EXPECT_EQ(onMap(truth, 0.5, -0.5), kShadowed);
    EXPECT_EQ(onMap(truth, 0.5, 0.5), kLit);
}

TEST(RayTracer, CameraLooksThroughCutOuts) {
    View view = mapView();
    view.towardSun = glm::normalize(glm::dvec3(0, 1, 1));
    Scene scene = groundUnder(planeMesh(2, 3), {.alphaMode = AlphaMode::Mask}, {255, 0, 0, 255});
    addObject(scene, planeMesh(100, 1));
    scene.meshes.back().indices = {0, 2, 1, 0, 3, 2};  // Unseen from above, it shades all of the ground.
    EXPECT_EQ(count(trace(scene, view), kLit), 2 * 10 * 10);
}

TEST(RayTracer, AlphaIsFactorTimesVertexTimesBilinearSample) {
    // With clamping, the sample rises from 0 at x = -0.5 m to 1 at x = 0.5 m.
    const auto shadowWidthMeters = [](AlphaMode mode, float cutoff, float factor, float vertexAlpha) {
        Mesh mesh = canopy();
        mesh.colors.assign(4, {1, 1, 1, vertexAlpha});
        const Material material{.baseColor = {1, 1, 1, factor},
                                .baseColorTexture = {.wrapU = Wrap::Clamp, .nearest = true},
                                .alphaMode = mode,
                                .alphaCutoff = cutoff};
        return shadowSquareMeters(trace(groundUnder(mesh, material, {0, 255, 0, 255}))) / 2;
    };
    EXPECT_NEAR(shadowWidthMeters(AlphaMode::Mask, 0.2F, 1, 1), 1.3, 1e-9);
    EXPECT_NEAR(shadowWidthMeters(AlphaMode::Mask, 0.2F, 0.5F, 0.5F), 0.7, 1e-9);
    EXPECT_NEAR(shadowWidthMeters(AlphaMode::Mask, 1, 1, 1), 0.5, 1e-9);
    EXPECT_NEAR(shadowWidthMeters(AlphaMode::Blend, 0.2F, 1, 1), 1, 1e-9);
    EXPECT_NEAR(shadowWidthMeters(AlphaMode::Opaque, 0.2F, 0, 0), 2, 1e-9);
}

TEST(RayTracer, AlphaFollowsTheUvSetTheTransformAndTheWrapMode) {
    const auto leftAndRight = [](Wrap wrap) {
        Mesh mesh = canopy();
        std::swap(mesh.uvs[0], mesh.uvs[1]);
        Material material{.baseColorTexture = {.uvSet = 1, .wrapU = wrap}, .alphaMode = AlphaMode::Mask};
        material.baseColorTexture.imageFromUv[2].x = -1;
        const Truth truth = trace(groundUnder(mesh, material, {255, 0, 255, 0}));
        return std::pair(onMap(truth, -0.5, 0), onMap(truth, 0.5, 0));
    };
    EXPECT_EQ(leftAndRight(Wrap::Repeat), std::pair(kShadowed, kLit));
    EXPECT_EQ(leftAndRight(Wrap::Mirror), std::pair(kLit, kShadowed));
    EXPECT_EQ(leftAndRight(Wrap::Clamp), std::pair(kShadowed, kShadowed));
}

TEST(RayTracer, PosedLimbCastsFarFromItsRestPosition) {
    Mesh limb = canopy();
    limb.jointsPerVertex = 4;
    limb.joints.assign(16, 0);
    for (int vertex = 0; vertex < 4; ++vertex) limb.weights.insert(limb.weights.end(), {1, 0, 0, 0});
    Scene scene = groundUnder(limb);
    const uint32_t joint = addNode(scene, {});
    scene.skins.push_back({{joint}, {glm::dmat4(1)}});
    scene.instances.back().skin = 0;
    scene.animation.push_back({.node = joint, .seconds = {0, 1}, .values = {0, 0, 0, 0, 0, 6}});

    View view = mapView();
    view.seconds = 0.5;
    const Truth truth = trace(scene, view);
    EXPECT_NEAR(shadowSquareMeters(truth), 4, 1e-9);
    EXPECT_EQ(onMap(truth, 0, 3), kShadowed);
}

TEST(RayTracer, MirroredAndFlattenedInstancesKeepTheirFronts) {
    for (const double heightScale : {1.0, 1e-7, 0.0}) {
        for (const double widthScale : {1.0, -1.0}) {
            if (heightScale == 0 && widthScale < 0) continue;  // With no determinant, nothing says that it is mirrored.
            Scene scene;
            addObject(scene, planeMesh(100), placedAt({0, 0, 0}, 0, {widthScale, heightScale, 1}));
            addObject(scene, quadMesh({0, 0, 0}, {2, 0, 0}, {0, 0, 1}),
                      placedAt({-10, 10, 0}, 0, {widthScale, heightScale, 1}));
            const Truth truth = trace(scene);
            EXPECT_NEAR(shadowSquareMeters(truth), 2, 1e-9) << heightScale << " " << widthScale;
            EXPECT_EQ(onMap(truth, widthScale, 0.5), kShadowed);
        }
    }
}

TEST(RayTracer, InstanceScaledToZeroVanishes) {
    Scene scene = ground();
    addObject(scene, boxMesh({-1, 0, -1}, {1, 1, 1}), placedAt({0, 1, 0}, 0, glm::dvec3(0)));
    EXPECT_EQ(count(trace(scene), kLit), kSidePixels * kSidePixels);
}

TEST(RayTracer, IsTheSameSixThousandKilometresAway) {
    const auto traceAt = [](const glm::dvec3& center) {
        Scene scene = ground();
        addObject(scene, planeMesh(100), placedAt(center + glm::dvec3(0, 1, 0), 10));
        addObject(scene, sphereMesh({0, 1, 0}, 1), placedAt(center + glm::dvec3(-1, 1, 0), 20));
        return trace(scene, mapView(center));
    };
    const Truth truth = traceAt({0, 0, 0});
    EXPECT_GT(shadowSquareMeters(truth), 2);
    EXPECT_EQ(traceAt({6e6 + 0.3, 2e6 + 0.1, -3e6}).bytes, truth.bytes);
}

TEST(RayTracer, VerticesFarFromTheirOwnOriginLoseNothingMore) {
    Scene scene;
    addObject(scene, quadMesh({6e6 - 8, 0, 8}, {16, 0, 0}, {0, 0, -16}));
    addObject(scene, quadMesh({6e6 - 11, 10, 1}, {2, 0, 0}, {0, 0, -2}));
    EXPECT_NEAR(shadowSquareMeters(trace(scene, mapView({6e6, 0, 0}))), 4, 1e-9);
}

TEST(RayTracer, CoincidentSlopesDoNotShadeEachOtherUnderALowSun) {
    Scene scene;
    for (const uint32_t cells : {1, 64}) {
        const Mesh slope = heightFieldMesh(2048, cells, [](float x, float z) { return x / 4 + z / 8; });
        addObject(scene, slope, placedAt({300, 0, 0}, 37));
    }
    const View view{.eye = {0, 300, 0}, .target = {40, -70, 0}, .towardSun = glm::normalize(glm::dvec3(1, 0.4, 0))};
    EXPECT_EQ(count(trace(scene, view), kLit), kSidePixels * kSidePixels);
}

TEST(RayTracer, SheetAHundredthOfAMillimetreUpStillCasts) {
    EXPECT_NEAR(shadowSquareMeters(trace(groundUnder(quadMesh({-1, 1e-5, -1}, {2, 0, 0}, {0, 0, 2})))), 4, 1e-9);
}

TEST(RayTracer, TracesAHundredThousandInstancesOfABillionTriangles) {
    Scene scene = ground();
    const uint32_t tile = addMesh(scene, heightFieldMesh(1, 71, [](float, float) { return 0.0F; }));
    for (int row = -125; row < 125; ++row) {
        for (int column = -200; column < 200; ++column) {
            addInstance(scene, tile, placedAt({column * 2 + 0.5, 10, row * 2 + 0.5}));
        }
    }
    EXPECT_NEAR(shadowSquareMeters(trace(scene)), kSideMeters * kSideMeters / 4, 1e-9);
}

}  // namespace
}  // namespace sunfit::reference
