// Any bytes as a glTF file. What loads must keep the promises of scene/scene.h, which the renderer does not check.
#include "scene/finite.h"
#include "scene/framing.h"
#include "scene/gltf/load.h"
#include "scene/views_file.h"
#include "tests/fuzz/harness.h"

namespace sunfit::fuzz {
namespace {

void checkMesh(const scene::Scene& scene, const scene::Mesh& mesh) {
    const size_t vertices = mesh.positions.size();
    expect(!mesh.indices.empty() && mesh.indices.size() % 3 == 0, "a mesh is whole triangles");
    expect(*std::max_element(mesh.indices.begin(), mesh.indices.end()) < vertices, "indices name vertices");
    expect(scene::isFinite(mesh.positions) && scene::isFinite(mesh.weights), "positions and weights are finite");
    for (const size_t count :
         {mesh.normals.size(), mesh.tangents.size(), mesh.uvs[0].size(), mesh.uvs[1].size(), mesh.colors.size()}) {
        expect(count == 0 || count == vertices, "an attribute is absent or whole");
    }
    expect(mesh.joints.size() == vertices * mesh.jointsPerVertex && mesh.weights.size() == mesh.joints.size(),
           "each vertex has its joints and weights");
    for (const scene::MorphTarget& target : mesh.morphTargets)
        expect(target.positionOffsets.size() == vertices, "a morph target is whole");
    expect(mesh.material < scene.materials.size(), "a mesh has a material");
}

void checkMaterial(const scene::Scene& scene, const scene::Material& material) {
    for (const scene::Texture& texture :
         {material.baseColorTexture, material.metallicRoughnessTexture, material.normalTexture,
          material.occlusionTexture, material.emissiveTexture}) {
        if (texture.image == scene::kNone) continue;
        const scene::Image& image = scene.images.at(texture.image);
        expect(!image.rgba.empty() && image.rgba.size() == size_t{4} * image.width * image.height, "an image is whole");
        expect(texture.uvSet < 2 && scene::isFinite(texture.imageFromUv), "a texture has finite coordinates");
    }
    expect(scene::isFinite(material.baseColor) && scene::isFinite(material.solidAlpha()),
           "colour and alpha are finite");
}

void checkPose(const scene::Scene& scene, std::optional<double> seconds) {
    const scene::Pose pose = scene::poseAt(scene, seconds);
    expect(scene::isFinite(pose.worldFromMesh), "instances have finite matrices");
    for (const scene::Deformation& deformation : pose.deformations) {
        const scene::Mesh& mesh = scene.meshes[scene.instances[deformation.instance].mesh];
        expect(scene::isFinite(scene::deformedPositions(mesh, deformation)), "posed positions are finite");
    }
    const scene::View view = scene::defaultView(scene, pose, 1.5);
    scene::validateView(view);
    expect(scene::isFinite(scene::worldFromCameraAxes(view)), "the default camera has finite axes");
}

}  // namespace
}  // namespace sunfit::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace sunfit;
    fuzz::readAsFile("fuzzed.gltf", {data, size}, [](const std::filesystem::path& path) {
        const scene::Scene scene = scene::loadGltf(path);
        for (const scene::Mesh& mesh : scene.meshes) fuzz::checkMesh(scene, mesh);
        for (const scene::Material& material : scene.materials) fuzz::checkMaterial(scene, material);
        fuzz::checkPose(scene, std::nullopt);
        for (const double seconds : {0.0, 0.4, 1e9}) fuzz::checkPose(scene, seconds);
    });
    return 0;
}
