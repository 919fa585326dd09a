#include <sys/stat.h>

#include <random>

#include "scene/pose.h"
#include "tests/scene/test_files.h"

namespace sunfit::scene::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr float kInfinity = std::numeric_limits<float>::infinity();

void expectRefused(const GltfFile& file, const std::string& cause) {
    EXPECT_THAT(errorOf([&] { file.load(); }), AllOf(HasSubstr("scene.glb: "), HasSubstr(cause)));
}

/// Uses most of what the loader reads.
void fill(GltfFile& file) {
    file.add<uint16_t>("@/indices", "SCALAR", {0, 1, 2});
    file.add("@/targets/0/POSITION", "VEC3", std::vector<float>(9, 1));
    file.addSkin().setImage(twoPixelPng()).addChannel("scale", "VEC3", {0, 1}, {1, 1, 1, 2, 2, 2});
    file.add("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", "VEC3", {1, 1, 1});
    file.set("/accessors/2/sparse", R"({"count": 2, "indices": {"bufferView": 1, "componentType": 5123},
                                        "values": {"bufferView": 0, "byteOffset": 0}})");
    file.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})")
        .set("/nodes/0/camera", 0);
    file.set("/extensions/KHR_lights_punctual/lights/0", R"({"type": "directional", "color": [1, 1, 1]})");
    file.set("/nodes/0/extensions/KHR_lights_punctual/light", 0).set("/nodes/2/rotation", "[0, 0, 0, 1]");
}

struct BadValue {
    const char* place;
    const char* value;
    const char* cause;
};

constexpr BadValue kBadValues[] = {
    {"/asset/version", "\"1.0\"", "asset.version is \"1.0\""},
    {"/asset", "null", "asset is missing"},
    {"/extensionsRequired", R"(["KHR_materials_sheen", "ACME_bent_space"])", "extension ACME_bent_space is not"},
    {"/scene", "1", "scene is 1, but must be an index into the file's 1 scenes"},
    {"/scenes/0/nodes/0", "3", "scenes[0].nodes[0] is 3"},
    {"/nodes/0/mesh", "4294967296", "nodes[0].mesh is 4294967296"},
    {"/nodes/0/mesh", "\"0\"", "nodes[0].mesh is \"0\""},
    {"/nodes/0/skin", "-2", "nodes[0].skin is -2"},
    {"/nodes/0/camera", "0.5", "nodes[0].camera is 0.5"},
    {"/nodes/0/extensions/KHR_lights_punctual/light", "1", "light is 1"},
    {"/nodes/0/translation", "[1, 2]", "must be 3 numbers"},
    {"/nodes/0/translation", "[1e39, 0, 0]", "finite in single precision"},
    {"/nodes/2/children", "[1]", "cycle"},
    {"/nodes/0/children", "[0]", "cycle"},
    {"/nodes/0/children", "[2]", "second parent"},
    {"@/attributes", "null", "attributes is missing"},
    {"@/attributes/POSITION", "99", "attributes.POSITION is 99"},
    {"@/attributes/NORMAL", "3", "has 4 components"},
    {"@/attributes/WEIGHTS_0", "5", "WEIGHTS_0 has 2 elements, but there are 3 vertices"},
    {"@/attributes/JOINTS_1", "3", "JOINTS_1 has no WEIGHTS_1"},
    {"@/indices", "99", "indices is 99"},
    {"@/material", "1", "material is 1"},
    {"@/mode", "7", "mode 7 is unknown"},
    {"/skins/0/joints", "[1]", "joint index 1 is out of range for 1 joints"},
    {"/skins/0/joints", "[]", "has no joints"},
    {"/skins/0/joints/1", "3", "joints[1] is 3"},
    {"/skins/0/inverseBindMatrices", "7", "2 joints, but 1 inverse bind matrices"},
    {"/accessors/0/byteOffset", "4", "needs 36 bytes from byte 4, but the data ends at 36"},
    {"/accessors/0/bufferView", "99", "bufferView is 99"},
    {"/accessors/0/type", "\"VEC5\"", "VEC5"},
    {"/accessors/1/componentType", "5122", "componentType 5122 is not allowed"},
    {"/accessors/1/count", "4000000000", "bytes of decoded geometry"},
    {"/accessors/1", R"({"type": "SCALAR", "componentType": 5125, "count": 90000000})", "without a buffer view"},
    {"/accessors/2/sparse/count", "4", "4 sparse values"},
    {"/accessors/7/count", "2000000000", "limit of 4000000 instances"},
    {"/bufferViews/0/byteLength", "1000000", "buffer view 0: needs 1000000 bytes"},
    {"/bufferViews/0/byteStride", "4", "byteStride is 4"},
    {"/bufferViews/0/buffer", "1", "buffer is 1"},
    {"/buffers/0/byteLength", "1000000", "truncated"},
    {"/buffers/0/uri", "\"gone.bin\"", "\"gone.bin\": No such file"},
    {"/buffers/0/uri", "\"http://example.invalid/a.bin\"", "URLs are not fetched"},
    {"/buffers/0/uri", "\"data:,plain\"", "not base64"},
    {"/buffers/0/uri", "\".\"", "not a regular file"},
    {"/materials/0/alphaMode", "\"line\\nbreak\"", "alphaMode \"line break\" is unknown"},
    {"/materials/0/normalTexture/index", "1", "normalTexture.index is 1"},
    {"/textures/0/source", "1", "source is 1"},
    {"/textures/0/sampler", "0", "sampler is 0"},
    {"/animations/0/channels/0/sampler", "1", "out of range for 1 samplers"},
    {"/animations/0/channels/0/target/node", "3", "target.node is 3"},
    {"/animations/0/samplers/0/interpolation", "\"CUBICSPLINE\"", "2 keys need 6 output elements, but there are 2"},
    {"/animations/0/samplers/0/interpolation", "\"SMOOTH\"", "\"SMOOTH\" is unknown"},
};

TEST(GltfErrors, EachBadValueIsNamed) {
    for (const BadValue& bad : kBadValues) {
        GltfFile file;
        fill(file);
        expectRefused(file.set(bad.place, bad.value), bad.cause);
    }
}

TEST(GltfErrors, BadNumbersInBuffersAreNamed) {
    GltfFile file;
    expectRefused(file.addChannel("scale", "VEC3", {1, 0}, std::vector<float>(6)), "run backwards");
    expectRefused(file.addChannel("scale", "VEC3", {0, kInfinity}, std::vector<float>(6)), "not finite");
    file.addSkin().add("@/attributes/WEIGHTS_0", "VEC4", std::vector<float>(12, -1));
    expectRefused(file, "weight -1 is negative");
    file.add("@/attributes/POSITION", "VEC3", std::vector<float>(9, std::nanf("")));
    expectRefused(file, "not finite");
    file.add<uint8_t>("@/indices", "SCALAR", {0, 1, 3});
    expectRefused(file, "vertex index 3 is out of range for 3 vertices");
}

TEST(GltfErrors, TransformsThatMultiplyPastSinglePrecisionAreRefused) {
    GltfFile file;
    file.set("/nodes/0/scale", "[1e30, 1, 1]").set("/nodes/1", R"({"scale": [1e30, 1, 1], "children": [0]})");
    expectRefused(file, "not finite");
}

TEST(GltfErrors, InstancesMayNotMultiplyAMeshPastTheLimits) {
    GltfFile file;
    const int scales = file.add("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", "VEC3", {1, 1, 1});
    file.set("/accessors/" + std::to_string(scales) + "/count", 3'000'000);
    file.add("@/attributes/POSITION", "VEC3", std::vector<float>(900));
    expectRefused(file.set("@/targets", "[{}]"), "bytes of posed vertices");
    file.add("@/attributes/POSITION", "VEC3", std::vector<float>(9000));
    expectRefused(file, "triangles over all instances");
}

TEST(GltfErrors, FilesThatAreNotGltfAreNamed) {
    const TemporaryFolder folder;
    const auto errorFor = [&](const std::string& bytes) {
        return errorOf([&] { loadGltf(folder.write("a.gltf", bytes)); });
    };
    EXPECT_THAT(errorFor(""), HasSubstr("a.gltf: not valid JSON"));
    EXPECT_THAT(errorFor("[1]"), HasSubstr("must be an object"));
    EXPECT_THAT(errorFor(R"({"a": 1e999})"), HasSubstr("overflow"));
    EXPECT_THAT(errorFor(std::string(200'000, '[') + std::string(200'000, ']')), HasSubstr("levels of nested JSON"));
    EXPECT_THAT(errorFor(GltfFile().glb().replace(4, 1, "\1")), HasSubstr("version 1"));
    EXPECT_THAT(errorFor(GltfFile().json()), HasSubstr("has no uri"));
    EXPECT_LT(errorFor('"' + std::string(100'000, 'a')).size(), 1000);
    EXPECT_THAT(errorOf([&] { loadGltf(folder.path() / "gone.glb"); }), HasSubstr("gone.glb: No such file"));
}

TEST(GltfErrors, APipeIsRefusedWithoutWaitingForIt) {
    GltfFile file;
    ASSERT_EQ(mkfifo((file.folder().path() / "pipe").c_str(), 0600), 0);
    expectRefused(file.set("/buffers/0/uri", "\"pipe\""), "not a regular file");
}

/// Whether the bytes load; if they do, the scene is valid and can be posed.
bool loadsSoundly(const TemporaryFolder& folder, const std::string& bytes) {
    const std::string error = errorOf([&] {
        const Scene scene = loadGltf(folder.write("mutant.glb", bytes));
        expectValid(scene);
        sceneBounds(scene, poseAt(scene, 0.5));
    });
    EXPECT_THAT(error, testing::Not(HasSubstr("json.exception"))) << "the cause is not named";
    return error == "no error";
}

TEST(GltfMutations, EveryTruncationIsRefused) {
    GltfFile file;
    fill(file);
    const std::string whole = file.glb();
    ASSERT_TRUE(loadsSoundly(file.folder(), whole));
    for (size_t size = 0; size < whole.size(); size += size < 32 ? 1 : 17) {
        EXPECT_FALSE(loadsSoundly(file.folder(), whole.substr(0, size))) << size;
    }
}

TEST(GltfMutations, ChangedValuesAndBytesGiveAnErrorOrAValidScene) {
    const std::vector<std::string> values = {"0",    "1",          "2",    "3",    "-1",  "5121",
                                             "5126", "2147483647", "1e12", "3e38", "0.5", "null",
                                             "true", "\"VEC4\"",   "[]",   "[0]",  "{}"};
    std::mt19937 random(1);
    constexpr int kRounds = 2000;
    int loaded = 0;
    for (int round = 0; round < kRounds; ++round) {
        GltfFile file;
        fill(file);
        const std::vector<std::string> leaves = file.leaves();
        std::string place = leaves[random() % leaves.size()];
        if (random() % 4 == 0) place.erase(place.rfind('/'));
        const std::string& value = values[random() % values.size()];
        std::string bytes = file.set(place, value).glb();
        if (round % 2 == 0) bytes[bytes.size() - 1 - random() % file.binary().size()] = static_cast<char>(random());
        SCOPED_TRACE(testing::Message() << "round " << round << ": " << place << " = " << value);
        loaded += loadsSoundly(file.folder(), bytes) ? 1 : 0;
    }
    EXPECT_GT(loaded, kRounds / 20);
    EXPECT_LT(loaded, kRounds / 2);
}

}  // namespace
}  // namespace sunfit::scene::test
