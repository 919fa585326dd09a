#include "scene/framing.h"
#include "scene/views_file.h"
#include "tests/scene/test_files.h"
#include "tests/support/data.h"

namespace sunfit::scene::test {
namespace {

class GltfSamples : public testing::Test {
protected:
    void SetUp() override {
        if (!data) GTEST_SKIP() << "SUNFIT_DATA_DIR holds no scenes";
    }

    const std::optional<std::filesystem::path> data = sunfit::test::dataFolder();
};

/// Measures that do not depend on the order of vertices or triangles.
struct Surface {
    size_t triangles = 0;
    glm::dvec3 meanPosition{0};
    glm::dvec3 meanUv{0};
};

Surface surfaceAt(const Scene& scene, double seconds) {
    const Pose pose = poseAt(scene, seconds);
    Surface surface;
    for (const Deformation& deformation : pose.deformations) {
        const Mesh& mesh = scene.meshes[scene.instances[deformation.instance].mesh];
        const std::vector<glm::vec3> positions = deformedPositions(mesh, deformation);
        for (const uint32_t index : mesh.indices) {
            surface.meanPosition +=
                glm::dvec3(pose.worldFromMesh[deformation.instance] * glm::dvec4(positions[index], 1));
            if (!mesh.uvs[0].empty()) surface.meanUv += glm::dvec3(mesh.uvs[0][index], 0);
        }
        surface.triangles += mesh.indices.size() / 3;
    }
    surface.meanPosition /= 3 * surface.triangles;
    surface.meanUv /= 3 * surface.triangles;
    return surface;
}

TEST_F(GltfSamples, EveryFileLoadsPosesAndFrames) {
    int files = 0;
    for (const char* folder : {"gltf", "scenes"}) {
        for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(*data / folder)) {
            if (path.extension() != ".gltf" && path.extension() != ".glb") continue;
            SCOPED_TRACE(path);
            const Scene scene = loadGltf(path);
            expectValid(scene);
            EXPECT_FALSE(scene.instances.empty());
            EXPECT_EQ(scene.warnings.size(), path.stem() == "MeshPrimitiveModes" ? 1 : 0);
            EXPECT_NO_THROW(validateView(defaultView(scene, poseAt(scene, 0.5), 1.5)));
            ++files;
        }
    }
    EXPECT_GT(files, 0);
}

TEST_F(GltfSamples, CompressedFilesAgreeWithPlainOnes) {
    for (const auto& [name, variant] : {std::pair<std::string, std::string>{"CesiumMan", "glTF-Draco"},
                                        {"RiggedFigure", "glTF-Draco"},
                                        {"MorphPrimitivesTest", "glTF-Draco"},
                                        {"AnimatedMorphCube", "glTF-Quantized"}}) {
        SCOPED_TRACE(name);
        const Surface plain = surfaceAt(loadGltf(*data / "gltf" / name / "glTF-Binary" / (name + ".glb")), 0.7);
        const Surface compressed = surfaceAt(loadGltf(*data / "gltf" / name / variant / (name + ".gltf")), 0.7);
        EXPECT_EQ(compressed.triangles, plain.triangles);
        // One step of an eight-bit morph weight moves the cube's corners by several millimetres.
        expectNear(compressed.meanPosition, plain.meanPosition, 4e-3);
        expectNear(compressed.meanUv, plain.meanUv, 1e-3);
    }
}

TEST_F(GltfSamples, EveryViewsFileLoads) {
    for (const std::filesystem::path& path : std::filesystem::directory_iterator(*data / "views")) {
        if (path.extension() != ".json") continue;
        EXPECT_TRUE(loadViews(path, {}).at(0).towardSun) << path;
    }
}

}  // namespace
}  // namespace sunfit::scene::test
