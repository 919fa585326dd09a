// Colour and cascade pictures.
#include <set>

#include "tests/renderer/fixture.h"

namespace sunfit::test {
namespace {

glm::ivec3 colorAt(const renderer::Frame& frame, uint32_t x, uint32_t y) {
    return {frame.at(x, y, 0), frame.at(x, y, 1), frame.at(x, y, 2)};
}

class Color : public RendererTest {
protected:
    Color() { settings.show = renderer::Show::Color; }

    /// An unlit square's pixels are its base colour, with no tone curve.
    scene::Material& addUnlitSquare(const glm::vec4& color, const glm::dvec3& position = {}) {
        const uint32_t material = scene::addMaterial(scene, {.baseColor = color, .unlit = true});
        scene::addObject(scene, square(), scene::placedAt(position), material);
        return scene.materials[material];
    }

    /// Half of white's light, in sRGB.
    static constexpr int kHalf = 188;
};

TEST_F(Color, BaseColourIsFactorTimesVertexColourTimesTheTransformedTexture) {
    scene::Texture& texture = addUnlitSquare({1, 0.5F, 1, 1}).baseColorTexture;
    texture = {
        .image = scene::addImage(scene, {2, 1, {255, 255, 255, 255, 0, 0, 0, 255}}), .uvSet = 1, .nearest = true};
    texture.imageFromUv[2].x = 0.5F;
    scene::Mesh& mesh = scene.meshes[0];
    std::swap(mesh.uvs[0], mesh.uvs[1]);
    mesh.colors.assign(mesh.positions.size(), {1, 1, 0, 1});
    const renderer::Frame frame = render();
    EXPECT_EQ(colorAt(frame, 35, 24), glm::ivec3(0));
    EXPECT_EQ(frame.at(44, 24, 0), 255);
    EXPECT_NEAR(frame.at(44, 24, 1), kHalf, 1);
    EXPECT_EQ(frame.at(44, 24, 2), 0);
}

TEST_F(Color, BlendedSurfacesCoverTheirShare) {
    addUnlitSquare({0, 0, 0, 1}, {0, 0, -1});
    addUnlitSquare({1, 1, 1, 0.5F}).alphaMode = scene::AlphaMode::Blend;
    EXPECT_NEAR(render().at(40, 24), kHalf, 1);
}

TEST_F(Color, AnEdgeThroughAPixelsCentreCoversHalfOfIt) {
    addUnlitSquare({0, 0, 0, 1}, {0, 0, -1});
    addUnlitSquare({1, 1, 1, 1}, {8.5 / 16, 0, 0});
    EXPECT_NEAR(render().at(40, 24), kHalf, 1);
}

TEST_F(Color, ANormalMapsGreenPointsUpTheImageWithOrWithoutTangents) {
    scene::Mesh mesh = square();
    for (glm::vec2& uv : mesh.uvs[0]) uv.y = 1 - uv.y;
    scene::Material material = scene::matte();
    material.normalTexture.image = scene::addImage(scene, {1, 1, {128, 218, 218, 255}});
    scene::addObject(scene, mesh, glm::dmat4(1), scene::addMaterial(scene, material));
    const auto brightnessWithSunAt = [&](double height) {
        view.towardSun = glm::normalize(glm::dvec3(0, height, 1));
        return render().at(40, 24);
    };
    const int derived = brightnessWithSunAt(1);
    EXPECT_GT(derived, brightnessWithSunAt(-1) + 30);
    scene.meshes[0].tangents.assign(mesh.positions.size(), {1, 0, 0, 1});
    EXPECT_NEAR(brightnessWithSunAt(1), derived, 2);
}

TEST_F(RoofTest, ShadowsAreDarkerAndBluerThanSunlightButNotBlack) {
    settings.show = renderer::Show::Color;
    const renderer::Frame frame = render();
    const glm::ivec3 shadowed = colorAt(frame, 14, 32);
    const glm::ivec3 lit = colorAt(frame, 50, 32);
    EXPECT_LT(shadowed.r, lit.r - 40);
    EXPECT_GT(shadowed.r, 40);
    EXPECT_GT(shadowed.b - shadowed.r, lit.b - lit.r);
}

TEST_F(RoofTest, EachCascadeHasItsOwnTint) {
    scene.meshes[0] = scene::planeMesh(200);
    view = {.eye = {0, 2, 8}, .towardSun = view.towardSun};
    settings.show = renderer::Show::Cascades;
    settings.shadows.cascade_count = 3;
    const renderer::Frame frame = render();
    EXPECT_EQ(colorAt(frame, 0, 0), glm::ivec3(255));

    // The first three tints are red, green and blue.
    std::set<int> strongestChannels;
    for (uint32_t y = 0; y < frame.height; ++y) {
        const glm::ivec3 color = colorAt(frame, 50, y);
        if (color == glm::ivec3(255)) continue;
        strongestChannels.insert(color.r > std::max(color.g, color.b) ? 0 : (color.g > color.b ? 1 : 2));
    }
    EXPECT_EQ(strongestChannels.size(), 3);
}

}  // namespace
}  // namespace sunfit::test
