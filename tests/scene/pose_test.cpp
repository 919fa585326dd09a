#include "scene/pose.h"

#include "tests/scene/test_files.h"

namespace sunfit::scene::test {
namespace {

/// One node with a triangle whose first corner is (1,0,0).
Scene oneTriangle() {
    return {.meshes = {{.positions = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .indices = {0, 1, 2}}},
            .nodes = std::vector<Node>(1),
            .instances = {{.node = 0}}};
}

Scene skinnedTriangle() {
    Scene scene = oneTriangle();
    scene.nodes = {{.translation = {70, 0, 0}}, {}, {.parent = 1, .translation = {0, 0.001, 0}}};
    scene.skins = {{{1, 2}, {glm::dmat4(1), glm::dmat4(1)}}};
    scene.instances[0].skin = 0;
    scene.meshes[0].jointsPerVertex = 4;
    scene.meshes[0].joints = {0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    scene.meshes[0].weights = {0.5, 0.5, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    return scene;
}

glm::dvec3 firstCorner(const Scene& scene, std::optional<double> seconds) {
    const Pose pose = poseAt(scene, seconds);
    const Mesh& mesh = scene.meshes[0];
    const glm::vec3 corner =
        pose.deformations.empty() ? mesh.positions[0] : deformedPositions(mesh, pose.deformations[0])[0];
    return pose.worldFromMesh[0] * glm::dvec4(corner, 1);
}

TEST(Pose, InterpolatesOrStepsAndHoldsTheEnds) {
    Scene scene = oneTriangle();
    scene.animation = {{.seconds = {1, 3}, .values = {0, 2, 0, 0, 6, 0}}};
    expectNear(firstCorner(scene, {}), {1, 0, 0});
    expectNear(firstCorner(scene, -5), {1, 2, 0});
    expectNear(firstCorner(scene, 1.5), {1, 3, 0});
    expectNear(firstCorner(scene, 99), {1, 6, 0});
    scene.animation[0].interpolation = Interpolation::Step;
    expectNear(firstCorner(scene, 2.9), {1, 2, 0});
    expectNear(firstCorner(scene, 3), {1, 6, 0});
}

TEST(Pose, TurnsAtAnEvenRateTheShortWay) {
    Scene scene = oneTriangle();
    // The second key is 120 degrees about Z, written with the opposite sign.
    scene.animation = {
        {.property = AnimatedProperty::Rotation, .seconds = {0, 4}, .values = {0, 0, 0, 1, 0, 0, -0.8660254F, -0.5}}};
    expectNear(firstCorner(scene, 1), {std::sqrt(0.75), 0.5, 0});
}

TEST(Pose, ACubicSplineReproducesACubic) {
    Scene scene = oneTriangle();
    // y = t^3 from t = 1 to 3, whose slopes are 3 and 27.
    scene.animation = {{.interpolation = Interpolation::CubicSpline,
                        .seconds = {1, 3},
                        .values = {9, 9, 9, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 9, 9, 9}}};
    expectNear(firstCorner(scene, 1.5), {1, 3.375, 0});
    expectNear(firstCorner(scene, 4), {1, 27, 0});
}

TEST(Pose, ASkinIgnoresItsNodeAndKeepsMillimetresFarFromTheOrigin) {
    Scene scene = skinnedTriangle();
    scene.nodes[1].translation = {6e6 + 0.123, 6e6, 0};
    expectNear(firstCorner(scene, {}), {6e6 + 1.123, 6e6 + 0.0005, 0}, 1e-6);
}

TEST(Pose, MorphsBeforeSkinning) {
    Scene scene = skinnedTriangle();
    scene.meshes[0].morphTargets = {{.positionOffsets = std::vector(3, glm::vec3(2, 0, 0))}};
    scene.nodes[0].morphWeights = {0.5};
    scene.nodes[1].scale = {3, 0, 1};
    expectNear(firstCorner(scene, {}), {6, 0, 0});
}

TEST(Pose, AZeroScaleOrRotationStaysFinite) {
    Scene scene = oneTriangle();
    scene.nodes[0].scale = glm::dvec3(0);
    scene.animation = {
        {.property = AnimatedProperty::Rotation, .seconds = {0, 0, 1}, .values = std::vector<float>(12)}};
    expectNear(sceneBounds(scene, poseAt(scene, 0)).max, glm::dvec3(0));
}

TEST(Pose, AnOverflowIsAnError) {
    Scene scene = oneTriangle();
    scene.nodes = {{.scale = glm::dvec3(1e30)}, {.name = "arm", .parent = 0, .scale = glm::dvec3(1e30)}};
    EXPECT_THAT(errorOf([&] { poseAt(scene, {}); }), testing::HasSubstr("node \"arm\" is not finite"));
}

TEST(Pose, BoundsManyInstancesOfALargeMeshWithoutVisitingEachVertex) {
    Scene scene = oneTriangle();
    scene.meshes[0].positions.resize(1'000'000, glm::vec3(0));
    scene.instances.resize(100'000);
    scene.instances.back().nodeFromMesh = glm::dmat4(glm::dmat3(-2));
    const Box bounds = sceneBounds(scene, poseAt(scene, {}));
    expectNear(bounds.min, glm::dvec3(-2));
    expectNear(bounds.max, glm::dvec3(1));
    EXPECT_TRUE(sceneBounds({}, poseAt({}, 1)).empty());
}

}  // namespace
}  // namespace sunfit::scene::test
