#include "tests/scene/test_files.h"

#include <fstream>
#include <numeric>
#include <random>

#include <nlohmann/json.hpp>

#include "scene/finite.h"
#include "scene/png.h"

namespace sunfit::scene::test {
namespace {

std::string chunk(std::string_view tag, std::string bytes, char padding) {
    bytes.resize((bytes.size() + 3) / 4 * 4, padding);
    return asBytes<uint32_t>({static_cast<uint32_t>(bytes.size())}).append(tag).append(bytes);
}

void expectValid(const Mesh& mesh) {
    const size_t vertices = mesh.positions.size();
    ASSERT_TRUE(!mesh.indices.empty() && mesh.indices.size() % 3 == 0);
    EXPECT_LT(*std::max_element(mesh.indices.begin(), mesh.indices.end()), vertices);
    const auto perVertex = [&](const auto& list) {
        return (list.empty() || list.size() == vertices) && isFinite(list);
    };
    EXPECT_TRUE(perVertex(mesh.positions) && perVertex(mesh.normals) && perVertex(mesh.tangents) &&
                perVertex(mesh.uvs[0]) && perVertex(mesh.uvs[1]) && perVertex(mesh.colors));
    for (const MorphTarget& target : mesh.morphTargets) {
        EXPECT_TRUE(!target.positionOffsets.empty() && perVertex(target.positionOffsets) &&
                    perVertex(target.normalOffsets));
    }
    ASSERT_TRUE(mesh.jointsPerVertex % 4 == 0 && mesh.joints.size() == vertices * mesh.jointsPerVertex &&
                mesh.weights.size() == mesh.joints.size());
    for (auto first = mesh.weights.begin(); first != mesh.weights.end(); first += mesh.jointsPerVertex) {
        ASSERT_NEAR(std::accumulate(first, first + mesh.jointsPerVertex, 0.0), 1, 1e-5);
    }
}

void expectValid(const Scene& scene, const Instance& instance) {
    ASSERT_LT(instance.mesh, scene.meshes.size());
    EXPECT_LT(instance.node, scene.nodes.size());
    if (instance.skin == kNone) return;
    const Skin& skin = scene.skins.at(instance.skin);
    EXPECT_EQ(skin.jointNodes.size(), skin.jointFromMesh.size());
    EXPECT_THAT(skin.jointNodes, testing::Each(testing::Lt(scene.nodes.size())));
    EXPECT_THAT(scene.meshes[instance.mesh].joints, testing::Each(testing::Lt(skin.jointNodes.size())));
}

}  // namespace

TemporaryFolder::TemporaryFolder()
    : path_(std::filesystem::temp_directory_path() / ("sunfit-test-" + std::to_string(std::random_device()()))) {
    std::filesystem::create_directory(path_);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

GltfFile::GltfFile()
    : root_(std::make_unique<Json>(Json::parse(
          R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "materials": [{}]})"))) {
    add("@/attributes/POSITION", "VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
}

GltfFile::~GltfFile() = default;

GltfFile& GltfFile::set(std::string place, const std::string& value) {
    if (place.starts_with('@')) place.replace(0, 1, "/meshes/0/primitives/0");
    (*root_)[Json::json_pointer(place)] = Json::parse(value);
    return *this;
}

int GltfFile::addView(std::string_view bytes) {
    Json& views = (*root_)["bufferViews"];
    views.push_back({{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}});
    binary_.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
    set("/buffers/0/byteLength", static_cast<int>(binary_.size()));
    return static_cast<int>(views.size()) - 1;
}

int GltfFile::addAccessor(const std::string& place, const std::string& type, std::string_view bytes, int componentType,
                          size_t numbers, bool normalized) {
    const size_t components = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    Json& accessors = (*root_)["accessors"];
    const auto index = static_cast<int>(accessors.size());
    accessors.push_back({{"bufferView", addView(bytes)},
                         {"type", type},
                         {"componentType", componentType},
                         {"count", numbers / components},
                         {"normalized", normalized}});
    set(place, index);
    return index;
}

GltfFile& GltfFile::setImage(std::string_view encoded) {
    set("/images/0/bufferView", addView(encoded)).set("/textures/0/source", 0);
    return set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", 0).set("@/material", 0);
}

GltfFile& GltfFile::addSkin() {
    add<uint8_t>("@/attributes/JOINTS_0", "VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    add("@/attributes/WEIGHTS_0", "VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    return set("/nodes/0/skin", 0)
        .set("/nodes/1", R"({"children": [2]})")
        .set("/nodes/2", "{}")
        .set("/skins/0/joints", "[1, 2]");
}

GltfFile& GltfFile::addChannel(const std::string& path, const std::string& type, const std::vector<float>& seconds,
                               const std::vector<float>& values) {
    add("/animations/0/samplers/0/input", "SCALAR", seconds);
    add("/animations/0/samplers/0/output", type, values);
    return set("/animations/0/channels/0", R"({"sampler": 0, "target": {"node": 0, "path": ")" + path + "\"}}");
}

std::vector<std::string> GltfFile::leaves() const {
    const Json flat = root_->flatten();
    std::vector<std::string> places;
    for (auto leaf = flat.begin(); leaf != flat.end(); ++leaf) places.push_back(leaf.key());
    return places;
}

std::string GltfFile::json() const { return root_->dump(); }

std::string GltfFile::glb() const {
    const std::string chunks = chunk("JSON", json(), ' ') + chunk({"BIN\0", 4}, binary_, '\0');
    return "glTF" + asBytes<uint32_t>({2, static_cast<uint32_t>(12 + chunks.size())}) + chunks;
}

std::string errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::runtime_error& error) {
        EXPECT_THAT(error.what(), testing::Not(testing::HasSubstr("\n")));
        return error.what();
    }
    return "no error";
}

std::string twoPixelPng() { return asBytes(encodePng(2, 1, 4, std::vector<uint8_t>{255, 0, 0, 255, 0, 0, 255, 128})); }

void expectNear(const glm::dvec3& actual, const glm::dvec3& expected, double tolerance) {
    EXPECT_LE(glm::distance(actual, expected), tolerance)
        << actual.x << "," << actual.y << "," << actual.z << " is not " << expected.x << "," << expected.y << ","
        << expected.z;
}

void expectValid(const Scene& scene) {
    for (const Image& image : scene.images) {
        EXPECT_TRUE(!image.rgba.empty() && image.rgba.size() == size_t{4} * image.width * image.height);
    }
    for (const Material& material : scene.materials) {
        for (const Texture& texture : {material.baseColorTexture, material.metallicRoughnessTexture,
                                       material.normalTexture, material.occlusionTexture, material.emissiveTexture}) {
            EXPECT_TRUE((texture.image == kNone || texture.image < scene.images.size()) && texture.uvSet < 2);
        }
    }
    for (const Mesh& mesh : scene.meshes) {
        expectValid(mesh);
        EXPECT_LT(mesh.material, scene.materials.size());
    }
    for (size_t i = 0; i < scene.nodes.size(); ++i)
        EXPECT_TRUE(scene.nodes[i].parent == kNone || scene.nodes[i].parent < i);
    for (const Instance& instance : scene.instances) expectValid(scene, instance);
    for (const Channel& channel : scene.animation) {
        EXPECT_TRUE(channel.node < scene.nodes.size() && !channel.seconds.empty() && isFinite(channel.values));
    }
}

}  // namespace sunfit::scene::test
