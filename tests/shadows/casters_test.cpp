// Casters that a fit to the visible samples could lose.
#include "tests/shadows/fixture.h"

namespace sunfit::test {
namespace {

class Casters : public ConfiguredTest {
protected:
    Casters() { scene::addObject(scene, scene::planeMesh(40)); }

    static bool showsOnlyGround(const Shot& shot) {
        const std::vector<glm::dvec3> points = shot.visiblePoints();
        return std::all_of(points.begin(), points.end(), [](const glm::dvec3& point) { return point.y < 0.01; });
    }

    /// Each vertex from `firstMoved` on follows the last of `jointCount` joints, which goes to `end` in a second.
    void addSkinned(scene::Mesh mesh, size_t firstMoved, uint16_t jointCount, const glm::vec3& end) {
        scene::Skin skin{.jointFromMesh = std::vector(jointCount, glm::dmat4(1))};
        for (int joint = 1; joint < jointCount; ++joint) skin.jointNodes.push_back(scene::addNode(scene, {}));
        skin.jointNodes.push_back(addMovingNode(scene, end));
        scene.skins.push_back(skin);
        mesh.jointsPerVertex = jointCount;
        for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            for (uint16_t joint = 0; joint < jointCount; ++joint) {
                mesh.joints.push_back(joint);
                mesh.weights.push_back(joint == (vertex < firstMoved ? 0 : jointCount - 1) ? 1 : 0);
            }
        }
        scene.instances[scene::addObject(scene, mesh)].skin = 0;
    }
};

TEST_P(Casters, ATallMastBehindTheCameraCastsUnderALowSun) {
    scene::addObject(scene, scene::cylinderMesh({0, 0, 300}, {0, 54, 300}, 1, 1));
    view.towardSun = directionAt(10, 0);
    const Shot shot = render();
    EXPECT_TRUE(showsOnlyGround(shot));
    EXPECT_TRUE(isRight(shot, {.leastShadowedPixels = 1000}));
}

TEST_P(Casters, AMountainBehindTheCameraCastsUnderALowSun) {
    scene::addObject(scene, scene::cylinderMesh({0, 0, 5000}, {0, 882, 5000}, 2000, 0, 64));
    view.towardSun = directionAt(10, 0);
    const Shot shot = render();
    EXPECT_TRUE(showsOnlyGround(shot));
    EXPECT_TRUE(isRight(shot, {.leastShadowedPixels = 1000}));
}

TEST_P(Casters, ABeamFarLongerThanTheCascadeKeepsItsShapeAsTheCameraTurnsAndDescends) {
    // One end is under the ground, and the other far above all else.
    scene::addObject(scene, scene::cylinderMesh({-1000, -290, 0}, {1000, 310, 0}, 0.4F, 0.4F, 4));
    view.towardSun = directionAt(60, 90);
    Viewport viewport(scene);
    for (int step = 0; step < 8; ++step) {
        view.eye = (9.0 - step) * directionAt(50, 10.0 * step);
        EXPECT_TRUE(isRight(viewport.render(view, settings))) << "step " << step;
    }
}

TEST_P(Casters, ALimbFarOutsideItsRestBoundsCastsWithTheBodyOffScreen) {
    scene::Mesh figure = scene::boxMesh({-61, 0, -1}, {-60, 9, 1});
    const size_t bodyVertices = figure.positions.size();
    scene::append(figure, scene::boxMesh({-60, 8, -1}, {-57, 9, 1}));
    addSkinned(figure, bodyVertices, 4, {60, 12, 0});
    view.towardSun = directionAt(85, 0);
    Viewport viewport(scene);
    view.seconds = 0;
    EXPECT_TRUE(isAllLit(viewport.render(view, settings)));
    view.seconds = 1;
    const Shot shot = viewport.render(view, settings);
    EXPECT_TRUE(showsOnlyGround(shot));
    EXPECT_TRUE(isRight(shot));
}

TEST_P(Casters, MirroredInstancesAndPlanesSeenFromBehindCast) {
    const uint32_t wedge = scene::addMesh(scene, scene::triangleMesh({1, 0, 0}, {5, 0, 0}, {1, 0, -4}));
    view.towardSun = directionAt(90, 0);
    // Either side of the wedge is up, with either winding.
    std::vector<glm::dvec3> shadowed;
    for (const glm::dvec3 scale : {glm::dvec3(1, 1, 1), {-1, 1, 1}, {1, -1, -1}, {-1, -1, -1}}) {
        scene::addInstance(scene, wedge, scene::placedAt({0, 15, 0.5 - scale.z}, 0, scale));
        shadowed.emplace_back(2 * scale.x, 0, 0.5 - 2 * scale.z);
    }
    const Shot shot = render();
    EXPECT_TRUE(isRight(shot));
    for (const glm::dvec3& point : shadowed) EXPECT_EQ(shot.visibilityAt(point), 0);
}

TEST_P(Casters, LeavesCastTheirCutOutWithTheMaterialsCutoffAndTextureTransform) {
    // Alpha rises and falls along U, and the transform turns and repeats it.
    const scene::Texture stripes{.image = scene::addImage(scene, {2, 1, {0, 0, 0, 0, 0, 0, 0, 255}}),
                                 .imageFromUv = {2, -1, 0, 1, 2, 0, 0.3F, 0, 1}};
    const uint32_t leaf = scene::addMaterial(scene, {.baseColorTexture = stripes, .alphaCutoff = 0.75F});
    scene::addObject(scene, scene::planeMesh(8, 15), glm::dmat4(1), leaf);
    view.towardSun = directionAt(88, 0);

    scene.materials[leaf].alphaMode = scene::AlphaMode::Mask;
    const Shot masked = render();
    EXPECT_TRUE(isRight(masked));
    scene.materials[leaf].alphaMode = scene::AlphaMode::Blend;
    const Shot blended = render();
    EXPECT_TRUE(isRight(blended));
    EXPECT_GT(pixelsEqualTo(blended, 0), 3 * pixelsEqualTo(masked, 0) / 2);
}

TEST_P(Casters, NodesScaledToZeroCastOnlyWhatIsLeftOfThem) {
    const uint32_t box = scene::addMesh(scene, scene::boxMesh(glm::vec3(-1), glm::vec3(1)));
    double x = -4;
    for (const glm::dvec3 scale : {glm::dvec3(0, 0, 0), {0, 1, 0}, {1, 0, 1}}) {
        const uint32_t node = scene::addNode(scene, {.translation = {x += 2, 2, 0}, .scale = scale});
        scene.instances[scene::addInstance(scene, box)].node = node;
    }
    EXPECT_TRUE(isRight(render()));
}

TEST_P(Casters, TheEighthJointOfAVertexMovesItsShadow) {
    addSkinned(scene::boxMesh({-4, 1, -1}, {-2, 2, 1}), 0, 8, {6, 0, 2});
    view.seconds = 1;
    const Shot shot = render();
    EXPECT_TRUE(isRight(shot));
    const glm::dvec3 center(3, 1.5, 2);
    EXPECT_EQ(shot.visibilityAt(center - *view.towardSun * (center.y / view.towardSun->y)), 0);
}

TEST_P(Casters, AnEmptySceneIsLit) {
    scene = {};
    const Shot shot = render();
    EXPECT_TRUE(isAllLit(shot));
    EXPECT_EQ(shot.fit.cascadeCount, 0);
}

INSTANTIATE_TEST_SUITE_P(, Casters, everyConfiguration(), testing::PrintToStringParamName());

}  // namespace
}  // namespace sunfit::test
