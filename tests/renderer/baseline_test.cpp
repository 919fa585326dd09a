// The baselines must be right and lean, or beating them means nothing.
#include "bench/bench.h"
#include "bench/fits.h"
#include "tests/renderer/fixture.h"

namespace sunfit::test {
namespace {

scene::Mesh flatGrid(float sideMeters, uint32_t cells) {
    return scene::heightFieldMesh(sideMeters, cells, [](float, float) { return 0.0F; });
}

class Baselines : public RoofTest {
protected:
    renderer::Frame renderWith(bench::Technique technique, uint32_t cascades = 2) {
        renderer::Renderer renderer(headless, scene);
        bench::Baseline baseline(headless, renderer.model(), technique, cascades, 512);
        return renderer.render(view, settings, &baseline);
    }

    renderer::Frame renderHostDrawn() {
        renderer::Renderer renderer(headless, scene);
        bench::HostDrawn host(headless, renderer.model());
        return renderer.render(view, settings, &host);
    }
};

TEST_F(Baselines, ClassicDrawsTheShadowInOnePassACascade) {
    const renderer::Frame frame = renderWith(bench::Technique::Classic);
    expectShadowBesideRoof(frame);
    EXPECT_EQ(frame.statistics.work.info.render_passes, 2);
    EXPECT_EQ(frame.statistics.work.info.map_bytes, 2 * 512 * 512 * 4);
}

TEST_F(Baselines, SingleDrawsTheShadowInOneMapOfAsManyTexels) {
    const renderer::Frame frame = renderWith(bench::Technique::Single, 4);
    expectShadowBesideRoof(frame);
    EXPECT_EQ(frame.statistics.work.info.render_passes, 1);
    EXPECT_EQ(frame.statistics.work.info.map_bytes, 4 * 512 * 512 * 4);
}

TEST_F(Baselines, PosedAndCutOutCastersCast) {
    for (glm::vec3& position : scene.meshes[1].positions) position.z += 50;
    scene.meshes[1].morphTargets.push_back({std::vector(scene.meshes[1].positions.size(), glm::vec3(0, 0, -50))});
    scene.instances[1].node = scene::addNode(scene, {.morphWeights = {1}});

    // Only the texel that this sheet never samples is solid.
    scene::Material clear{.alphaMode = scene::AlphaMode::Mask};
    clear.baseColorTexture = {.image = scene::addImage(scene, {2, 1, {0, 0, 0, 0, 0, 0, 0, 255}}),
                              .imageFromUv = glm::mat3(0.1F),
                              .wrapU = scene::Wrap::Clamp};
    scene::addObject(scene, scene::planeMesh(5, 1.5F), glm::dmat4(1), scene::addMaterial(scene, clear));
    expectShadowBesideRoof(renderWith(bench::Technique::Classic));
    if (headless.device().capabilities().indirectCount) expectShadowBesideRoof(renderHostDrawn());
}

TEST_F(Baselines, HostDrawnChunksGiveTheManagedMaskAndAreCulled) {
    if (!headless.device().capabilities().indirectCount) GTEST_SKIP() << "the device has no indirect counts";
    scene.meshes[0] = flatGrid(400, 256);
    scene.instances[0].nodeFromMesh = scene::placedAt({50, 0, 50});
    // One lies beside the view, and one under its ground.
    for (const glm::vec3 center : {glm::vec3(0, 5, 100), glm::vec3(0, -20, 0)})
        scene::addObject(scene, scene::sphereMesh(center, 1, 200));
    settings.shadows = {.cascade_count = 2, .resolution = 512, .raster = SUNFIT_RASTER_HARDWARE};
    for (const sunfit_layout layout : {SUNFIT_LAYOUT_ARRAY, SUNFIT_LAYOUT_ATLAS}) {
        settings.shadows.layout = layout;
        const renderer::Frame frame = renderHostDrawn();
        const renderer::Frame managed = renderer::Renderer(headless, scene).render(view, settings);
        expectShadowBesideRoof(frame);
        for (size_t i = 0; i < frame.pixels.size(); ++i) ASSERT_NEAR(frame.pixels[i], managed.pixels[i], 8) << i;
        EXPECT_LE(frame.statistics.work.counters.triangles_rasterized, 2 * (bench::kMaxChunkTriangles + 2));
    }
}

TEST_F(Baselines, ClassicCullsChunksAndInstancesButNotWhatIsTowardTheSun) {
    scene.meshes[0] = flatGrid(400, 256);
    scene.instances[0].nodeFromMesh = scene::placedAt({50, 0, 50});
    scene.instances[1].nodeFromMesh = scene::placedAt({200, 100, 0});
    scene::addObject(scene, scene::sphereMesh({0, 0, 100}, 1));
    const renderer::Frame frame = renderWith(bench::Technique::Classic, 1);
    expectShadowBesideRoof(frame);
    EXPECT_LE(frame.statistics.work.counters.triangles_rasterized, 3 * bench::kMaxChunkTriangles + 2);
}

TEST_F(Baselines, EverythingIsLitWithoutASun) {
    view.towardSun.reset();
    const renderer::Frame frame = renderWith(bench::Technique::Classic);
    EXPECT_EQ(std::count(frame.pixels.begin(), frame.pixels.end(), 255), 64 * 64);
}

TEST(Chunks, WeldCornersThatDifferOnlyInWhatShadowsIgnore) {
    scene::Scene scene;
    scene::addObject(scene, scene::boxMesh({0, 0, 0}, {1, 1, 1}));
    const bench::ChunkedMesh mesh = bench::chunkedMeshOf(renderer::Model(scene).parts()[0]);
    EXPECT_EQ(mesh.positions.size(), 8);
    EXPECT_EQ(mesh.indices.size(), 36);
}

TEST(Chunks, AreCompact) {
    scene::Scene scene;
    scene::addObject(scene, flatGrid(2, 180));
    const bench::ChunkedMesh mesh = bench::chunkedMeshOf(renderer::Model(scene).parts()[0]);
    ASSERT_EQ(mesh.chunks.size(), 4);
    for (const bench::Chunk& chunk : mesh.chunks) {
        EXPECT_EQ(chunk.indexCount, 3 * 2 * 90 * 90);
        EXPECT_NEAR(glm::distance(chunk.bounds.min, chunk.bounds.max), std::sqrt(2.0), 0.05);
    }
}

TEST(Splits, BlendTheUniformAndTheLogarithmic) {
    EXPECT_DOUBLE_EQ(bench::splitMeters(1, 100, 0.5, 0), 50.5);
    EXPECT_DOUBLE_EQ(bench::splitMeters(1, 100, 0.5, 1), 10);
    EXPECT_DOUBLE_EQ(bench::splitMeters(1, 100, 1, 0.5), 100);
}

TEST(Results, MediansAndMeans) {
    const std::vector<renderer::Statistics> frames = {{.shadowsGpuMs = 9}, {.shadowsGpuMs = 1}, {.shadowsGpuMs = 2}};
    EXPECT_EQ(bench::medianOf(frames).shadowsGpuMs, 2);
    EXPECT_DOUBLE_EQ(bench::geometricMean(std::array{2.0, 8.0}), 4);
}

}  // namespace
}  // namespace sunfit::test
