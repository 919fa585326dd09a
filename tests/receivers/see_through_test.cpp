// Blended and transmissive surfaces.
#include "reference/point_tracer.h"
#include "tests/receivers/fixture.h"

namespace sunfit::test {
namespace {

class SeeThrough : public ReceiverTest {
protected:
    /// It fills the picture.
    void addPane(const scene::Material& material, float z = -10) {
        scene::addObject(scene, scene::quadMesh({-8, -9, z}, {16, 0, 0}, {0, 10, 0}), glm::dmat4(1),
                         scene::addMaterial(scene, material));
    }

    static scene::Material unlit(const glm::vec4& color) {
        return {.baseColor = color, .alphaMode = scene::AlphaMode::Blend, .unlit = true};
    }

    /// A pixel is lit if it is nearer to its colour in the open than to that under a roof.
    void expectTracedShadows(const glm::dvec3& towardSun) {
        const scene::Scene shadowed = underSlats(scene);
        const reference::PointTracer tracer(shadowed, scene::poseAt(shadowed, {}));
        const Picture open = render(scene);
        const Picture dark = render(underRoof(scene));
        const Picture picture = render(shadowed);
        int wrong = 0;
        int lit = 0;
        for (uint32_t i = 0; i < picture.width * picture.height; ++i) {
            const glm::uvec2 at(i % picture.width, i / picture.width);
            ASSERT_GT(open.at(at.x, at.y), dark.at(at.x, at.y) + 4);
            const glm::dvec3 ray = rayThrough(at.x, at.y);
            const bool truth = tracer.lit(ray * (-10 / ray.z), towardSun);
            wrong += truth != (2 * picture.at(at.x, at.y) > open.at(at.x, at.y) + dark.at(at.x, at.y));
            lit += truth;
        }
        const double pixels = picture.width * picture.height;
        RecordProperty("wrong_percent", std::to_string(100 * wrong / pixels));
        EXPECT_NEAR(lit / pixels, 0.5, 0.3);
        EXPECT_LT(wrong / pixels, 0.015);
    }

    const scene::Material veil{.baseColor = {1, 1, 1, 0.4F}, .metallic = 0, .alphaMode = scene::AlphaMode::Blend};
};

TEST_F(SeeThrough, ABlendedPaneIsShadowedBeforeAFarWallAndTheSky) {
    // The wall takes most of the texels.
    settings.shadows.resolution = 2048;
    addFarWall();
    addPane(veil);
    expectTracedShadows(*view.towardSun);
}

TEST_F(SeeThrough, DustyGlassIsShadowedWithOnlySkyBehindItUnderTheExactFilter) {
    settings.shadows.filter = SUNFIT_FILTER_EXACT;
    settings.shadows.mask_only = true;
    addPane({.metallic = 0, .transmission = 0.7F});
    expectTracedShadows(*view.towardSun);
}

TEST_F(SeeThrough, ASecondSunShadowsIt) {
    view.towardSecondSun = std::exchange(view.towardSun, std::nullopt);
    addPane(veil);
    expectTracedShadows(view.towardSecondSun.value());
}

TEST_F(SeeThrough, TwoLayersBlendInDepthOrderWithoutNoise) {
    addFarWall();
    addPane(unlit({1, 0, 0, 0.5F}), -9);
    addPane(unlit({0, 1, 0, 0.5F}), -11);
    addPane(unlit({0, 0, 1, 0.5F}), -31);
    for (const bool reversedDepth : {true, false}) {
        settings.reversedDepth = reversedDepth;
        const Picture picture = render(scene);
        for (uint32_t x = 4; x < 44; ++x) {
            // A half, a quarter and none of white's light, in sRGB.
            EXPECT_NEAR(picture.at(x, 4, 0), 188, 1);
            EXPECT_NEAR(picture.at(x, 4, 1), 137, 1);
            EXPECT_EQ(picture.at(x, 4, 2), 0);
        }
    }
}

TEST_F(SeeThrough, ACutOutLooksTheSameMarkedBlendOrMask) {
    scene::Material leaves = scene::matte({0.2F, 0.6F, 0.1F});
    leaves.baseColorTexture = {.image = scene::addImage(scene, {2, 1, {255, 255, 255, 255, 255, 255, 255, 0}}),
                               .nearest = true};
    leaves.alphaMode = scene::AlphaMode::Mask;
    addPane(leaves);
    const Picture masked = render(underSlats(scene));
    scene.materials[0].alphaMode = scene::AlphaMode::Blend;
    const Picture blended = render(underSlats(scene));
    size_t different = 0;
    for (size_t i = 0; i < masked.pixels.size(); ++i) different += std::abs(masked.pixels[i] - blended.pixels[i]) > 2;
    // Only shadows' edges, which another fit moves.
    EXPECT_LT(different, masked.pixels.size() / 20);
}

}  // namespace
}  // namespace sunfit::test
