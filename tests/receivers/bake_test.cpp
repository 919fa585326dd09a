// Lightmaps.
#include "renderer/bake.h"

#include "reference/point_tracer.h"
#include "scene/builtin/builtin.h"
#include "tests/receivers/fixture.h"

namespace sunfit::test {
namespace {

class Bake : public DeviceTest {
protected:
    std::vector<renderer::LightmapTexel> texelsOf(uint32_t instance) const {
        return renderer::lightmapTexelsOf(scene, scene::poseAt(scene, {}), std::array{instance}, settings.size);
    }

    std::vector<uint8_t> bake(uint32_t instance) {
        return renderer::bakeLightmap(headless, scene, texelsOf(instance), settings);
    }

    void expectTracedLightmap(uint32_t instance) {
        const std::vector<uint8_t> lightmap = bake(instance);
        const std::vector<renderer::LightmapTexel> texels = texelsOf(instance);
        const reference::PointTracer tracer(scene, scene::poseAt(scene, {}));
        double wrong = 0;
        double lit = 0;
        for (const renderer::LightmapTexel& texel : texels) {
            const glm::dvec3 normal(texel.normal);
            const bool truth =
                glm::dot(normal, towardSun()) > 0 && tracer.lit(texel.position + 3e-4 * normal, towardSun());
            wrong += truth != (lightmap[texel.index] >= 128);
            lit += truth;
        }
        const auto count = static_cast<double>(texels.size());
        RecordProperty("wrong_percent", std::to_string(100 * wrong / count));
        EXPECT_NEAR(lit / count, 0.5, 0.45);
        EXPECT_LT(wrong / count, 0.01);
    }

    glm::dvec3 towardSun() const { return settings.towardSun.value(); }

    /// A floor of 8 m, whose half at negative X lies under a roof 10 m up.
    void addHalfRoofedFloor() {
        scene::addObject(scene, scene::planeMesh(8));
        scene::addObject(scene, scene::planeMesh(40, 10), scene::placedAt({-20, 0, 0}));
        settings.towardSun = glm::dvec3(0, 1, 0);
        settings.size = {64, 8};
    }

    scene::Scene scene;
    renderer::BakeSettings settings{
        .size = {128, 128}, .towardSun = glm::normalize(glm::dvec3(-0.6, 0.7, 0.35)), .sunDegrees = 0};
};

TEST_F(Bake, AMirroredBallUnderAPoleMatchesTracedRays) {
    scene::addObject(scene, scene::sphereMesh({0, 0, 0}, 2, 32), scene::placedAt({5, 0, 0}, 0, {-1, 1, 1}));
    scene::addObject(scene, scene::cylinderMesh({2, 3, -5}, {2, 3, 5}, 0.3F, 0.3F));
    settings.size = {48, 48};
    for (const renderer::LightmapTexel& texel : texelsOf(0)) {
        ASSERT_GT(glm::dot(glm::dvec3(texel.normal), texel.position - glm::dvec3(5, 0, 0)), 1.9);
    }
    expectTracedLightmap(0);
}

TEST_F(Bake, TheGroundOfACityMatchesTracedRays) {
    scene = scene::builtinScene("city").value().scene;
    // The first instance is the asphalt under all of it.
    settings.size = {256, 256};
    expectTracedLightmap(0);
}

TEST_F(Bake, APenumbraIsTheShareOfTheSunsDiscThatAnEdgeLeaves) {
    addHalfRoofedFloor();
    settings.sunDegrees = 10;
    const std::vector<uint8_t> lightmap = bake(0);
    for (uint32_t x = 0; x < 64; ++x) {
        const double edge = std::clamp((x - 31.5) / 8 / (10 * std::tan(glm::radians(5.0))), -1.0, 1.0);
        const double share = 0.5 + (std::asin(edge) + edge * std::sqrt(1 - edge * edge)) / glm::radians(180.0);
        EXPECT_NEAR(lightmap[3 * 64 + x] / 255.0, share, 0.04) << x;
    }
}

TEST_F(Bake, TheSecondUvSetIsUsedAndItsBordersAreDilated) {
    addHalfRoofedFloor();
    // Mirrored, in columns 16 to 47.
    scene::Mesh& floor = scene.meshes[0];
    for (const glm::vec2& uv : floor.uvs[0]) floor.uvs[1].emplace_back(0.75F - uv.x / 2, uv.y);
    settings.size = {64, 2};
    const std::vector<uint8_t> lightmap = bake(0);
    for (uint32_t x = 0; x < 64; ++x) EXPECT_EQ(lightmap[x], x >= 32 && x < 48 + 8 ? 0 : 255) << x;
}

}  // namespace
}  // namespace sunfit::test
