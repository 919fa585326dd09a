// Culling saves work and never changes the mask.
#include "tests/shadows/fixture.h"

namespace sunfit::test {
namespace {

class Culling : public ConfiguredTest {
protected:
    Shot renderUnculled() {
        renderer::Settings unculled = settings;
        unculled.shadows.disable_culling = true;
        return Viewport(scene).render(view, unculled);
    }

    uint32_t addSlab() {
        return scene::addMesh(scene, scene::heightFieldMesh(40, 16, [](float, float) { return 0.0F; }));
    }

    void addStack(uint32_t mesh, double firstMeters, double stepMeters) {
        for (int level = 0; level < 150; ++level) {
            scene::addInstance(scene, mesh, scene::placedAt({0, firstMeters + stepMeters * level, 0}));
        }
    }

    uint32_t sceneTriangles() const {
        size_t indices = 0;
        for (const scene::Instance& instance : scene.instances) indices += scene.meshes[instance.mesh].indices.size();
        return static_cast<uint32_t>(indices / 3);
    }
};

TEST_P(Culling, NeverChangesTheMaskOfRandomScenes) {
    uint32_t culledTriangles = 0;
    uint32_t allTriangles = 0;
    for (int seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        scene = {};
        addClutter(scene, seed);
        view = clutterView(seed);
        if (seed % 3 == 2) view.orthoHeightMeters = 15;
        const Shot culled = render();
        const Shot whole = renderUnculled();
        EXPECT_EQ(differingPixels(culled, whole), 0);
        EXPECT_GT(pixelsEqualTo(culled, 0), 1000);
        culledTriangles += culled.counters().triangles_rasterized;
        allTriangles += whole.counters().triangles_rasterized;
    }
    EXPECT_LT(culledTriangles, 0.9 * allTriangles);
}

TEST_P(Culling, NeverChangesTheMaskAlongAPath) {
    addClutter(scene, 7);
    view = clutterView(7);
    renderer::Settings plain = settings;
    plain.shadows.disable_culling = plain.shadows.disable_caching = true;
    Viewport culled(scene);
    Viewport whole(scene);
    for (int frame = 0; frame < 8; ++frame) {
        view.eye += glm::dvec3(0.3, -0.2, 0.1);
        EXPECT_EQ(differingPixels(culled.render(view, settings), whole.render(view, plain)), 0) << "frame " << frame;
    }
}

TEST_P(Culling, HundredsOfSlabsUnderTheVisibleOneAddNoTriangles) {
    addYard(scene);
    const uint32_t slab = addSlab();
    view.towardSun = directionAt(80, 70);
    // Bounds are loose, so the nearest slabs are drawn. Those below them must add nothing.
    addStack(slab, -2, -0.1);
    const uint32_t triangles = render().counters().triangles_rasterized;
    addStack(slab, -17, -0.1);
    const Shot shot = render();
    EXPECT_TRUE(isRight(shot));
    EXPECT_LE(shot.counters().triangles_rasterized, triangles);
    EXPECT_LT(triangles, renderUnculled().counters().triangles_rasterized / 4);
}

TEST_P(Culling, HundredsOfSlabsOverheadThatHideEachOtherLetNoLightThrough) {
    scene::addObject(scene, scene::planeMesh(40));
    const uint32_t slab = addSlab();
    addStack(slab, 10, 0.1);
    addStack(slab, 25, 0.1);
    view = {.eye = {0, 8, 2}, .fovDegrees = 35, .towardSun = directionAt(80, 70)};
    const Shot shot = render();
    EXPECT_EQ(pixelsEqualTo(shot, 0), shot.mask.pixels.size());
}

TEST_P(Culling, ACitySeenFromAnAlleyCostsFewTriangles) {
    scene::addObject(scene, scene::planeMesh(400));
    scene::addObject(scene, scene::boxMesh({-4, 0, -31}, {4, 30, -30}));
    // Round towers, 12 m apart, with the alley along X = 0. The wall across it hides most that lie in the frustum.
    const uint32_t tower =
        scene::addMesh(scene, scene::gridMesh(32, 16, [](glm::vec2 uv) {
                           return 5.0F * glm::vec3(directionAt(0, 360 * uv.x)) + glm::vec3(0, 20 * uv.y, 0);
                       }));
    for (int x = -8; x < 8; ++x) {
        for (int z = -15; z < 1; ++z) scene::addInstance(scene, tower, scene::placedAt({12 * x + 6, 0, 12 * z}));
    }
    view = {.eye = {0, 1.7, -4}, .target = {0, 1.7, -30}, .fovDegrees = 35, .towardSun = directionAt(60, 20)};
    const Shot shot = render();
    EXPECT_TRUE(isRight(shot));
    EXPECT_LT(shot.counters().triangles_rasterized, sceneTriangles() / 10);
}

INSTANTIATE_TEST_SUITE_P(, Culling, everyConfiguration(), testing::PrintToStringParamName());

}  // namespace
}  // namespace sunfit::test
