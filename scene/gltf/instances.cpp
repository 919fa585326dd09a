#include "scene/gltf/instances.h"

#include <algorithm>

#include "scene/gltf/accessors.h"
#include "scene/pose.h"

namespace sunfit::scene::gltf {
namespace {

const tinygltf::Value& instancingAttributes(const tinygltf::Node& node) {
    return member(member(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
}

size_t countCopies(const tinygltf::Model& model, const tinygltf::Node& node) {
    std::optional<size_t> copies;
    for (const auto& [name, accessor] : instancingAttributes(node).Get<tinygltf::Value::Object>()) {
        const size_t count = model.accessors[accessor.GetNumberAsInt()].count;
        if (copies && count != *copies)
            fail("instancing attribute {} has {} elements, but another has {}", name, count, *copies);
        copies = count;
    }
    return copies.value_or(1);
}

std::vector<glm::dmat4> readCopies(Buffers& buffers, const tinygltf::Node& node) {
    std::vector<glm::dmat4> nodeFromMesh(countCopies(buffers.model(), node));
    const auto readOr = [&]<typename Vector>(const char* name, const Vector& otherwise) {
        const int accessor = integerOr(member(instancingAttributes(node), name), -1);
        return accessor < 0 ? std::vector(nodeFromMesh.size(), otherwise) : readVectors<Vector>(buffers, accessor);
    };
    const std::vector<glm::vec3> translations = readOr("TRANSLATION", glm::vec3(0));
    const std::vector<glm::vec4> rotations = readOr("ROTATION", glm::vec4(0, 0, 0, 1));
    const std::vector<glm::vec3> scales = readOr("SCALE", glm::vec3(1));
    for (size_t i = 0; i < nodeFromMesh.size(); ++i) {
        nodeFromMesh[i] = matrixFromTrs(translations[i], rotationFromXyzw(rotations[i]), scales[i]);
    }
    return nodeFromMesh;
}

Skin readSkin(Buffers& buffers, const tinygltf::Skin& source, const NodeOrder& order, Budget& geometryBytes) {
    if (source.joints.empty()) fail("has no joints");
    geometryBytes.spend(source.joints.size(), sizeof(glm::dmat4));
    Skin skin{.jointFromMesh = std::vector(source.joints.size(), glm::dmat4(1))};
    for (const int joint : source.joints) skin.jointNodes.push_back(order.sceneFromFile[joint]);
    if (source.inverseBindMatrices < 0) return skin;

    const size_t count = buffers.model().accessors[source.inverseBindMatrices].count;
    if (count < source.joints.size()) fail("{} joints, but {} inverse bind matrices", source.joints.size(), count);
    geometryBytes.spend(count, sizeof(glm::mat4));
    const auto matrices = readVectors<glm::mat4>(buffers, source.inverseBindMatrices);
    for (size_t i = 0; i < source.joints.size(); ++i) skin.jointFromMesh[i] = glm::dmat4(glm::dmat4x3(matrices[i]));
    return skin;
}

class InstanceReader {
public:
    InstanceReader(Buffers& buffers, const NodeOrder& order, Budget& geometryBytes, Scene& scene)
        : buffers_(buffers),
          order_(order),
          geometryBytes_(geometryBytes),
          scene_(scene),
          sceneSkins_(buffers.model().skins.size(), kNone) {
        for (const Mesh& mesh : scene.meshes) {
            highestJoints_.push_back(mesh.joints.empty() ? 0
                                                         : *std::max_element(mesh.joints.begin(), mesh.joints.end()));
        }
    }

    void budget(int node, std::span<const uint32_t> meshes) {
        const tinygltf::Node& source = buffers_.model().nodes[node];
        const size_t copies = countCopies(buffers_.model(), source);
        instances_.spend(copies, meshes.size());
        for (const uint32_t index : meshes) {
            const Mesh& mesh = scene_.meshes[index];
            triangles_.spend(copies, mesh.indices.size() / 3);
            const size_t joints = isSkinned(source, mesh) ? buffers_.model().skins[source.skin].joints.size() : 0;
            if (joints == 0 && mesh.morphTargets.empty()) continue;
            posedInfluences_.spend(copies, mesh.positions.size() * (mesh.jointsPerVertex + mesh.morphTargets.size()));
            posedBytes_.spend(copies, mesh.positions.size() * sizeof(glm::vec3) + joints * sizeof(glm::mat4) +
                                          mesh.morphTargets.size() * sizeof(float));
        }
    }

    void place(int node, std::span<const uint32_t> meshes) {
        const tinygltf::Node& source = buffers_.model().nodes[node];
        const std::vector<glm::dmat4> copies = readCopies(buffers_, source);
        for (const uint32_t mesh : meshes) {
            const uint32_t skin = isSkinned(source, scene_.meshes[mesh]) ? skinFor(mesh, source.skin) : kNone;
            for (const glm::dmat4& nodeFromMesh : copies) {
                scene_.instances.push_back({mesh, order_.sceneFromFile[node], nodeFromMesh, skin});
            }
        }
    }

private:
    static bool isSkinned(const tinygltf::Node& node, const Mesh& mesh) {
        return node.skin >= 0 && mesh.jointsPerVertex > 0;
    }

    uint32_t skinFor(uint32_t mesh, int skin) {
        const tinygltf::Skin& source = buffers_.model().skins[skin];
        return withContext(describe("skin", skin, source.name), [&] {
            if (sceneSkins_[skin] == kNone) {
                sceneSkins_[skin] = static_cast<uint32_t>(scene_.skins.size());
                scene_.skins.push_back(readSkin(buffers_, source, order_, geometryBytes_));
            }
            if (highestJoints_[mesh] >= source.joints.size()) {
                fail("joint index {} is out of range for {} joints", highestJoints_[mesh], source.joints.size());
            }
            return sceneSkins_[skin];
        });
    }

    Buffers& buffers_;
    const NodeOrder& order_;
    Budget& geometryBytes_;
    Scene& scene_;
    std::vector<uint32_t> sceneSkins_;
    std::vector<uint16_t> highestJoints_;
    Budget instances_{kInstances};
    Budget triangles_{kPlacedTriangles};
    Budget posedBytes_{kPosedBytes};
    Budget posedInfluences_{kPosedInfluences};
};

}  // namespace

void readInstances(Buffers& buffers, const NodeOrder& order, const MeshParts& parts, Budget& geometryBytes,
                   Scene& scene) {
    InstanceReader reader(buffers, order, geometryBytes, scene);
    // Everything is counted before anything is placed, so that too many instances fail at once.
    for (const auto pass : {&InstanceReader::budget, &InstanceReader::place}) {
        for (const int index : order.shown) {
            const tinygltf::Node& node = buffers.model().nodes[index];
            if (node.mesh < 0 || parts[node.mesh].empty()) continue;
            withContext(describe("node", index, node.name), [&] { (reader.*pass)(index, parts[node.mesh]); });
        }
    }
}

}  // namespace sunfit::scene::gltf
