#include "scene/builtin/builtin.h"

#include <algorithm>

#include <gmock/gmock.h>

#include "reference/ray_tracer.h"
#include "scene/builtin/shapes.h"
#include "scene/builtin/terrain.h"
#include "scene/views_file.h"

namespace sunfit::scene {
namespace {

using testing::AllOf;
using testing::AnyOf;
using testing::Each;
using testing::Ge;
using testing::Le;
using testing::Lt;

size_t drawnTriangles(const Scene& scene) {
    size_t triangles = 0;
    for (const Instance& instance : scene.instances) triangles += scene.meshes[instance.mesh].indices.size() / 3;
    return triangles;
}

glm::mat3 cornersOf(const Mesh& mesh, size_t firstIndex) {
    const uint32_t* corners = &mesh.indices[firstIndex];
    return {mesh.positions[corners[0]], mesh.positions[corners[1]], mesh.positions[corners[2]]};
}

/// Positive only for a closed mesh that faces outward.
double enclosedVolume(const Mesh& mesh) {
    double volume = 0;
    for (size_t first = 0; first < mesh.indices.size(); first += 3)
        volume += glm::determinant(cornersOf(mesh, first)) / 6;
    return volume;
}

/// Also fails for triangles with no area, and for anything that is not finite.
bool normalsMatchWinding(const Mesh& mesh) {
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const glm::mat3 corners = cornersOf(mesh, first);
        const glm::vec3 area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        for (size_t corner = first; corner < first + 3; ++corner) {
            const glm::vec3 normal = mesh.normals[mesh.indices[corner]];
            if (!(glm::dot(area, normal) > 0 && std::abs(glm::length(normal) - 1) < 1e-4F)) return false;
        }
    }
    return true;
}

TEST(Shapes, EncloseTheirVolumesFacingOutward) {
    const double pi = glm::radians(180.0);
    Mesh mirrored;
    append(mirrored, boxMesh({1, 1, 1}, {2, 3, 4}), placedAt({5, 0, 0}, 30, {-2, 1, 1}));
    const std::vector<std::pair<Mesh, double>> solids{{boxMesh({1, 1, 1}, {2, 3, 4}), 6},
                                                      {mirrored, 12},
                                                      {cylinderMesh({1, 1, 1}, {1, 4, 5}, 2, 2, 128), pi * 4 * 5},
                                                      {cylinderMesh({1, 1, 1}, {1, 4, 1}, 2, 0, 128), pi * 4},
                                                      {sphereMesh({1, 2, 3}, 3, 128), pi * 36}};
    for (const auto& [mesh, volume] : solids) {
        EXPECT_NEAR(enclosedVolume(mesh), volume, volume * 0.002);
        EXPECT_TRUE(normalsMatchWinding(mesh));
    }
}

void expectValid(const Scene& scene, const Mesh& mesh) {
    const size_t vertices = mesh.positions.size();
    ASSERT_LT(mesh.material, scene.materials.size());
    ASSERT_TRUE(!mesh.indices.empty() && mesh.indices.size() % 3 == 0);
    ASSERT_LT(*std::max_element(mesh.indices.begin(), mesh.indices.end()), vertices);
    ASSERT_THAT((std::array{mesh.normals.size(), mesh.uvs[0].size(), mesh.colors.size()}), Each(vertices));
    ASSERT_THAT((std::array{mesh.joints.size(), mesh.weights.size()}), Each(vertices * mesh.jointsPerVertex));
    EXPECT_TRUE(normalsMatchWinding(mesh));
    for (size_t first = 0; first < mesh.weights.size(); first += 4) {
        const float* weights = &mesh.weights[first];
        ASSERT_NEAR(weights[0] + weights[1] + weights[2] + weights[3], 1, 1e-6);
    }
    for (const MorphTarget& target : mesh.morphTargets) {
        EXPECT_THAT((std::array{target.positionOffsets.size(), target.normalOffsets.size()}), Each(vertices));
    }
}

class Builtin : public testing::TestWithParam<std::string> {
protected:
    const BuiltinScene builtin = builtinScene(GetParam()).value();
    const Scene& scene = builtin.scene;
};

TEST_P(Builtin, KeepsTheInvariantsOfAScene) {
    for (const Mesh& mesh : scene.meshes) expectValid(scene, mesh);
    for (const Image& image : scene.images) EXPECT_EQ(image.rgba.size(), size_t{4} * image.width * image.height);
    for (const Material& material : scene.materials) {
        EXPECT_THAT(material.baseColorTexture.image, AnyOf(kNone, Lt(scene.images.size())));
    }
    for (uint32_t node = 0; node < scene.nodes.size(); ++node)
        EXPECT_THAT(scene.nodes[node].parent, AnyOf(kNone, Lt(node)));
    for (const Instance& instance : scene.instances) {
        ASSERT_LT(instance.mesh, scene.meshes.size());
        ASSERT_GT(glm::determinant(instance.nodeFromMesh), 0);
        if (instance.skin == kNone) continue;
        EXPECT_THAT(scene.meshes[instance.mesh].joints, Each(Lt(scene.skins.at(instance.skin).jointNodes.size())));
    }
}

TEST_P(Builtin, IsTheSameEveryTime) {
    const Scene again = builtinScene(GetParam())->scene;
    EXPECT_TRUE(poseAt(scene, 1).worldFromMesh == poseAt(again, 1).worldFromMesh);
    EXPECT_TRUE(
        std::equal(scene.meshes.begin(), scene.meshes.end(), again.meshes.begin(), again.meshes.end(),
                   [](const Mesh& a, const Mesh& b) { return a.positions == b.positions && a.colors == b.colors; }));
}

TEST_P(Builtin, CarriesTheCameraAndSunOfItsFirstView) {
    const View& view = builtin.views.front();
    const Pose pose = poseAt(scene, {});
    const glm::dmat4& worldFromCamera = pose.worldFromNode[scene.camera.value().node];
    EXPECT_LT(glm::distance(glm::dvec3(worldFromCamera[3]), view.eye), 1e-9);
    EXPECT_LT(glm::distance(glm::dvec3(worldFromCamera[2]), glm::normalize(view.eye - view.target)), 1e-9);
    EXPECT_NEAR(worldFromCamera[0].y, 0, 1e-9);
    EXPECT_EQ(scene.camera->fovDegrees, view.fovDegrees);
    EXPECT_LT(glm::distance(glm::dvec3(pose.worldFromNode[scene.sun.value().node][2]), view.towardSun.value()), 1e-9);
}

TEST_P(Builtin, EveryViewSeesBothLightAndShadow) {
    const reference::RayTracer tracer(scene, poseAt(scene, {}));
    EXPECT_EQ(builtin.views.size(), 4);
    for (const View& view : builtin.views) {
        EXPECT_NO_THROW(validateView(view));
        const reference::Truth truth = tracer.trace(view, 160, 90);
        const reference::Score allLit = score(truth, std::vector<uint8_t>(truth.bytes.size(), 255));
        EXPECT_GT(allLit.scored, truth.bytes.size() / 3) << view.name;
        EXPECT_THAT(allLit.wrongShare(), AllOf(Ge(0.1), Le(0.75))) << view.name;
    }
}

INSTANTIATE_TEST_SUITE_P(All, Builtin, testing::Values("demo", "city", "city10"),
                         [](const auto& tested) { return tested.param; });

TEST(BuiltinScene, OtherNamesGiveNothing) { EXPECT_FALSE(builtinScene("demo.glb")); }

TEST(BuiltinScene, SizesAreAsPromised) {
    EXPECT_LE(drawnTriangles(builtinScene("demo")->scene), 200'000);
    const Scene city = builtinScene("city")->scene;
    const Scene city10 = builtinScene("city10")->scene;
    EXPECT_THAT(drawnTriangles(city), AllOf(Ge(3'000'000), Le(3'500'000)));
    EXPECT_GT(city.instances.size(), 2000);
    EXPECT_NEAR(static_cast<double>(drawnTriangles(city10)) / static_cast<double>(drawnTriangles(city)), 10, 0.3);
    EXPECT_EQ(city10.meshes.size(), city.meshes.size());
}

TEST(BuiltinScene, CityIsTheMiddleOfCity10) {
    const Scene city = builtinScene("city")->scene;
    const Scene city10 = builtinScene("city10")->scene;
    auto found = city10.instances.begin();
    // The first instance is the ground, which grows with the city.
    for (size_t index = 1; index < city.instances.size(); ++index) {
        found = std::find_if(found, city10.instances.end(), [&](const Instance& other) {
            return other.mesh == city.instances[index].mesh && other.nodeFromMesh == city.instances[index].nodeFromMesh;
        });
        ASSERT_NE(found, city10.instances.end());
    }
}

TEST(Demo, AnimationBendsFiguresWavesTheFlagAndTurnsTheSails) {
    const Scene scene = builtinScene("demo")->scene;
    const Pose before = poseAt(scene, {});
    const Pose after = poseAt(scene, 0.4);
    int skinned = 0;
    int morphed = 0;
    for (size_t index = 0; index < before.deformations.size(); ++index) {
        const Instance& instance = scene.instances[before.deformations[index].instance];
        const auto from = deformedPositions(scene.meshes[instance.mesh], before.deformations[index]);
        const auto to = deformedPositions(scene.meshes[instance.mesh], after.deformations[index]);
        // A change in the distance between two vertices is more than a rigid motion.
        float stretchMeters = 0;
        for (size_t vertex = 0; vertex < from.size(); ++vertex) {
            const float change = glm::distance(from[vertex], from.back()) - glm::distance(to[vertex], to.back());
            stretchMeters = std::max(stretchMeters, std::abs(change));
        }
        EXPECT_GT(stretchMeters, 0.02F);
        ++(instance.skin != kNone ? skinned : morphed);
    }
    EXPECT_GE(skinned, 3);
    EXPECT_EQ(morphed, 1);

    const auto rotor =
        std::find_if(scene.nodes.begin(), scene.nodes.end(), [](auto& node) { return node.name == "rotor"; });
    const size_t node = rotor - scene.nodes.begin();
    EXPECT_NEAR(glm::degrees(std::acos(glm::dot(glm::normalize(before.worldFromNode.at(node)[0]),
                                                glm::normalize(after.worldFromNode.at(node)[0])))),
                12, 0.01);
}

TEST(Demo, GroundIsFoundOnTheTerrainsTriangles) {
    Model land = terrain();
    const Mesh& mesh = land.mesh(Surface::Ground);
    for (size_t first = 0; first < mesh.indices.size() / 2; first += 303) {
        const glm::vec3 point = cornersOf(mesh, first) * glm::vec3(0.2F, 0.3F, 0.5F);
        EXPECT_NEAR(groundAt(point.x, point.z).y, point.y, 0.01);
    }
}

}  // namespace
}  // namespace sunfit::scene
