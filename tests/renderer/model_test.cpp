// The scene's way to parts and placements, and what the camera may see of them.
#include <gmock/gmock.h>

#include "renderer/camera.h"
#include "renderer/model.h"
#include "scene/builtin/shapes.h"

namespace sunfit::test {
namespace {

TEST(Model, SplitsALargeMeshIntoPartsWithTheSameCorners) {
    scene::Scene scene;
    scene::addObject(scene, scene::sphereMesh({0, 0, 0}, 1));
    const auto cornersOf = [](const scene::Mesh& mesh, std::vector<glm::vec3>& corners) {
        for (const uint32_t index : mesh.indices)
            corners.insert(corners.end(), {mesh.positions[index], mesh.normals[index]});
    };
    const renderer::Model model(scene, 50);
    std::vector<glm::vec3> whole;
    std::vector<glm::vec3> pieces;
    cornersOf(scene.meshes[0], whole);
    for (const renderer::Part& part : model.parts()) {
        EXPECT_LE(part.mesh->indices.size(), 3 * 50);
        cornersOf(*part.mesh, pieces);
    }
    EXPECT_EQ(model.placements().size(), model.parts().size());
    EXPECT_TRUE(pieces == whole);
}

TEST(Model, RecentresAFarMeshWithoutMovingIt) {
    scene::Scene scene;
    scene::addObject(scene, scene::boxMesh({6e6F, 0, 0}, {6e6F + 2, 1, 1}));
    const renderer::Model model(scene);
    const scene::Mesh& original = scene.meshes[0];
    const scene::Mesh& recentred = *model.parts()[0].mesh;
    for (size_t i = 0; i < original.indices.size(); ++i) {
        const glm::vec3 position = recentred.positions[recentred.indices[i]];
        EXPECT_LT(glm::length(position), 2);
        EXPECT_EQ(model.placements()[0].worldFromPart * glm::dvec4(position, 1),
                  glm::dvec4(original.positions[original.indices[i]], 1));
    }
}

TEST(Model, NamesOnlyThePlacementsThatChange) {
    scene::Scene scene;
    const uint32_t mesh = scene::addMesh(scene, scene::planeMesh(1));
    for (int i = 0; i < 3; ++i) scene::addInstance(scene, mesh);
    scene.instances[1].node = scene::addNode(scene, {});
    scene.animation.push_back({.node = scene.instances[1].node, .seconds = {0, 1}, .values = {0, 0, 0, 0, 4, 0}});
    renderer::Model model(scene);
    EXPECT_THAT(model.setTime(1), testing::ElementsAre(1));
    EXPECT_EQ(model.bounds().max.y, 4);
    EXPECT_THAT(model.setTime(2), testing::IsEmpty());
}

TEST(Camera, MaySeeOnlyWhatIsWithinAllItsPlanes) {
    const renderer::Camera camera({.eye = {0, 0, 0}, .target = {0, 0, -1}, .fovDegrees = 90, .farMeters = 100},
                                  {.width = 200, .height = 100}, {});
    const auto maySee = [&](const glm::dvec3& center) { return camera.maySee({center - 0.1, center + 0.1}); };
    EXPECT_TRUE(maySee({20, 10, -10}));
    EXPECT_TRUE(maySee({-20, -10, -10}));
    for (const glm::dvec3& outside :
         {glm::dvec3(21, 0, -10), {-21, 0, -10}, {0, 11, -10}, {0, -11, -10}, {0, 0, 1}, {0, 0, -101}}) {
        EXPECT_FALSE(maySee(outside));
    }
}

}  // namespace
}  // namespace sunfit::test
