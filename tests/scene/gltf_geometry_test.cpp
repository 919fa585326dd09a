#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/core.h>
#include <meshoptimizer.h>

#include "scene/pose.h"
#include "tests/scene/test_files.h"

namespace sunfit::scene::test {
namespace {

using glm::vec3;
using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<vec3> kTriangle = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

Mesh firstMesh(const Scene& scene) {
    expectValid(scene);
    return scene.meshes.at(0);
}

void expectBounds(const Scene& scene, std::optional<double> seconds, const glm::dvec3& min, const glm::dvec3& max) {
    const Box bounds = sceneBounds(scene, poseAt(scene, seconds));
    expectNear(bounds.min, min);
    expectNear(bounds.max, max);
}

void setSparse(GltfFile& file, int accessor, uint16_t element, const vec3& value) {
    const int indices = file.addView(asBytes<uint16_t>({element}));
    const int values = file.addView(asBytes<vec3>({value}));
    file.set(
        fmt::format("/accessors/{}/sparse", accessor),
        fmt::format(
            R"({{"count": 1, "indices": {{"bufferView": {}, "componentType": 5123}}, "values": {{"bufferView": {}}}}})",
            indices, values));
}

TEST(GltfGeometry, NumbersTheVerticesOfAMeshWithoutIndices) {
    const Mesh mesh = firstMesh(GltfFile().load());
    EXPECT_EQ(mesh.positions, kTriangle);
    EXPECT_THAT(mesh.indices, ElementsAre(0, 1, 2));
}

TEST(GltfGeometry, FindsBuffersUnderOddNames) {
    for (const auto& [uri, name] : {std::pair{"a%20b.bin", "a b.bin"},
                                    {"a b+c.bin", "a b+c.bin"},
                                    {"%E2%9D%A4.bin", "❤.bin"},
                                    {"❤.bin", "❤.bin"},
                                    {"100%.bin", "100%.bin"},
                                    {R"(sub\\a.bin)", "sub/a.bin"}}) {
        GltfFile file;
        file.folder().write(name, file.binary());
        EXPECT_EQ(firstMesh(file.set("/buffers/0/uri", fmt::format("\"{}\"", uri)).loadAsText()).positions, kTriangle);
    }
}

TEST(GltfGeometry, ReadsADataUriAfterAByteOrderMark) {
    GltfFile file;
    file.set("/buffers/0/uri", R"("data:any/type;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA")");
    EXPECT_EQ(firstMesh(loadGltf(file.folder().write("a.gltf", "\xEF\xBB\xBF" + file.json()))).positions, kTriangle);
}

TEST(GltfGeometry, TakesWholeNumbersWithAPointAndNullForAbsent) {
    EXPECT_EQ(firstMesh(GltfFile().set("/accessors/0/count", "3.0").set("@/material", "null").load()).positions,
              kTriangle);
}

TEST(GltfGeometry, StripsAndFansKeepTheirWinding) {
    GltfFile file;
    file.add("@/attributes/POSITION", "VEC3", std::vector<float>(15));
    EXPECT_THAT(firstMesh(file.set("@/mode", 5).load()).indices, ElementsAre(0, 1, 2, 1, 3, 2, 2, 3, 4));
    EXPECT_THAT(firstMesh(file.set("@/mode", 6).load()).indices, ElementsAre(1, 2, 0, 2, 3, 0, 3, 4, 0));
}

TEST(GltfGeometry, SkipsPointsAndLinesWithOneWarning) {
    const Scene scene = GltfFile()
                            .set("@/mode", 0)
                            .set("/meshes/0/primitives/1", R"({"mode": 1, "attributes": {"POSITION": 0}})")
                            .load();
    EXPECT_TRUE(scene.meshes.empty() && scene.instances.empty());
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("points and lines")));
}

TEST(GltfGeometry, ReadsInterleavedAttributes) {
    GltfFile file;
    file.add("@/attributes/TEXCOORD_0", "VEC2", {0, 0, 0, 5, 6, 1, 0, 0, 7, 8, 0, 1, 0, 9, 10});
    file.set("/bufferViews/1/byteStride", 20).set("/accessors/0/bufferView", 1);
    const Mesh mesh = firstMesh(file.set("/accessors/1/byteOffset", 12).set("/accessors/1/count", 3).load());
    EXPECT_EQ(mesh.positions, kTriangle);
    EXPECT_TRUE(mesh.uvs[0] == (std::vector<glm::vec2>{{5, 6}, {7, 8}, {9, 10}}));
}

TEST(GltfGeometry, ScalesOnlyNormalisedIntegers) {
    GltfFile file;
    file.add<int16_t>("@/attributes/POSITION", "VEC3", {-300, 0, 7, 1, 0, 0, 0, 1, 0});
    file.add<int8_t>("@/attributes/NORMAL", "VEC3", {-128, -127, 127, 0, 0, 0, 0, 0, 0}, true);
    file.add<int16_t>("@/attributes/TEXCOORD_0", "VEC2", {-32768, 32767, 0, 0, 0, 0}, true);
    file.add<uint16_t>("@/attributes/TEXCOORD_1", "VEC2", {65535, 13107, 0, 0, 0, 0}, true);
    file.add<uint8_t>("@/attributes/COLOR_0", "VEC3", {255, 51, 0, 0, 0, 0, 0, 0, 0}, true);
    const Mesh mesh = firstMesh(file.load());
    EXPECT_EQ(mesh.positions[0], vec3(-300, 0, 7));
    EXPECT_EQ(mesh.normals.at(0), vec3(-1, -1, 1));
    EXPECT_EQ(mesh.uvs[0].at(0), glm::vec2(-1, 1));
    EXPECT_EQ(mesh.uvs[1].at(0), glm::vec2(1, 0.2F));
    EXPECT_EQ(mesh.colors.at(0), glm::vec4(1, 0.2F, 0, 1));
}

TEST(GltfGeometry, AppliesSparseValuesOverDataOrZeros) {
    GltfFile file;
    setSparse(file, 0, 2, {0, 5, 0});
    EXPECT_THAT(firstMesh(file.load()).positions, ElementsAre(vec3(0), vec3(1, 0, 0), vec3(0, 5, 0)));
    file.set("/accessors/0/bufferView", "null");
    EXPECT_THAT(firstMesh(file.load()).positions, ElementsAre(vec3(0), vec3(0), vec3(0, 5, 0)));
    setSparse(file, 0, 3, vec3(0));
    EXPECT_THAT(errorOf([&] { file.load(); }), HasSubstr("sparse index 3 is out of range"));
}

TEST(GltfGeometry, KeepsOnlyItsOwnPartOfASharedVertexArray) {
    GltfFile file;
    const int positions = file.add("@/attributes/POSITION", "VEC3", {0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4});
    setSparse(file, positions, 3, vec3(9));
    file.add<uint32_t>("@/indices", "SCALAR", {4, 1, 3});
    const Mesh mesh = firstMesh(file.load());
    EXPECT_THAT(mesh.positions, ElementsAre(vec3(1), vec3(9), vec3(4)));
    EXPECT_THAT(mesh.indices, ElementsAre(2, 0, 1));
}

TEST(GltfGeometry, DecodesMeshoptVerticesFiltersAndIndices) {
    // The exponential filter's words: a power of two in the top byte, times the integer below it.
    const std::vector<uint32_t> words = {0, 0, 0, 0x02000003, 0, 0, 0, 0xFF000001, 0};
    const std::vector<uint32_t> indices = {0, 1, 2};
    std::vector<uint8_t> vertexData(meshopt_encodeVertexBufferBound(3, 12));
    vertexData.resize(meshopt_encodeVertexBuffer(vertexData.data(), vertexData.size(), words.data(), 3, 12));
    std::vector<uint8_t> indexData(meshopt_encodeIndexBufferBound(3, 3));
    indexData.resize(meshopt_encodeIndexBuffer(indexData.data(), indexData.size(), indices.data(), 3));

    GltfFile file;
    file.add<uint16_t>("@/indices", "SCALAR", {0, 0, 0});
    file.set("/buffers/1", R"({"byteLength": 44, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
    const auto compress = [&](int view, const std::vector<uint8_t>& data, std::string_view layout) {
        file.set(fmt::format("/bufferViews/{}/buffer", view), 1);
        file.set(fmt::format("/bufferViews/{}/extensions/EXT_meshopt_compression", view),
                 fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}, "count": 3, {}}})",
                             file.binary().size(), data.size(), layout));
        file.addView(asBytes(data));
    };
    compress(0, vertexData, R"("byteStride": 12, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL")");
    compress(1, indexData, R"("byteStride": 2, "mode": "TRIANGLES")");
    const Mesh mesh = firstMesh(file.load());
    EXPECT_THAT(mesh.positions, ElementsAre(vec3(0), vec3(12, 0, 0), vec3(0, 0.5, 0)));
    EXPECT_THAT(mesh.indices, ElementsAre(0, 1, 2));

    const std::string extension = "/bufferViews/0/extensions/EXT_meshopt_compression/";
    EXPECT_THAT(errorOf([&] { file.set(extension + "byteLength", 9).load(); }), HasSubstr("meshopt data is damaged"));
    EXPECT_THAT(errorOf([&] { file.set(extension + "count", 1 << 30).load(); }), HasSubstr("cannot hold 1073741824"));
    EXPECT_THAT(errorOf([&] { file.set(extension + "filter", "\"QUATERNION\"").load(); }), HasSubstr("cannot apply"));
    EXPECT_THAT(errorOf([&] { file.set(extension + "byteStride", 7).load(); }), HasSubstr("of 7 bytes"));
}

std::string dracoTriangle(int method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), &kTriangle[0], &kTriangle[1], &kTriangle[2]);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return {buffer.data(), buffer.size()};
}

Scene loadDraco(const std::string& data, int attribute = 0) {
    GltfFile file;
    file.add<uint16_t>("@/indices", "SCALAR", {0, 0, 0});
    file.set("/accessors/0/bufferView", "null").set("/accessors/1/bufferView", "null");
    file.set("@/extensions/KHR_draco_mesh_compression/bufferView", file.addView(data));
    return file.set("@/extensions/KHR_draco_mesh_compression/attributes/POSITION", attribute).load();
}

TEST(GltfGeometry, DecodesBothDracoMethods) {
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        const std::string data = dracoTriangle(method);
        EXPECT_THAT(firstMesh(loadDraco(data)).positions, testing::UnorderedElementsAreArray(kTriangle));
        EXPECT_THAT(errorOf([&] { loadDraco(data, 5); }), HasSubstr("no attribute 5"));
        EXPECT_THAT(errorOf([&] { loadDraco(data.substr(0, data.size() - 9)); }), HasSubstr("Draco data is damaged"));
        constexpr size_t kCountOffset = 12;  // Of the vertices, in both methods.
        const std::string inflated = std::string(data).replace(kCountOffset, 1, "\xFF\xFF\xFF\x7F");
        EXPECT_THAT(errorOf([&] { loadDraco(inflated); }), HasSubstr("far more than its accessors"));
    }
}

TEST(GltfNodes, ComposesTransformsWhateverTheirOrderInTheFile) {
    GltfFile file;
    file.set("/nodes/0/scale", "[2, 3, 1]").set("/scenes/0/nodes", "[2]");
    file.set("/nodes/1", R"({"children": [0], "rotation": [0, 0, 1, 1]})");
    file.set("/nodes/2", R"({"children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,5,1]})");
    expectBounds(file.load(), {}, {7, 0, 5}, {10, 2, 5});
}

TEST(GltfNodes, FollowsAVeryLongChain) {
    GltfFile file;
    constexpr int kDepth = 100'000;
    for (int i = 1; i <= kDepth; ++i) {
        file.set(fmt::format("/nodes/{}", i), fmt::format(R"({{"children": [{}], "translation": [1, 0, 0]}})", i - 1));
    }
    expectBounds(file.set("/scenes/0/nodes/0", kDepth).load(), {}, {kDepth, 0, 0}, {kDepth + 1, 1, 0});
}

TEST(GltfNodes, ShowsOnlyTheDefaultSceneAndDecodesNothingElse) {
    GltfFile file;
    file.set("/nodes/1", R"({"mesh": 0, "translation": [0, 0, 4]})").set("/scenes/1/nodes", "[1]");
    expectBounds(file.load(), {}, {0, 0, 0}, {1, 1, 0});
    expectBounds(file.set("/scene", 1).load(), {}, {0, 0, 4}, {1, 1, 4});
    expectBounds(file.set("/scene", "null").set("/scenes", "null").load(), {}, {0, 0, 0}, {1, 1, 4});
    EXPECT_TRUE(file.set("/scenes", "[{}]").set("/buffers/0/uri", "\"absent.bin\"").load().meshes.empty());
}

TEST(GltfNodes, PlacesGpuInstancesInsideTheirNode) {
    GltfFile file;
    const std::string attributes = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/";
    file.add(attributes + "TRANSLATION", "VEC3", {0, 0, 0, 0, 0, 3});
    file.add<int8_t>(attributes + "ROTATION", "VEC4", {0, 0, 0, 127, 0, 0, 127, 0}, true);
    file.add(attributes + "SCALE", "VEC3", {1, 1, 1, 4, 4, 4});
    expectBounds(file.set("/nodes/0/scale", "[1, 1, 2]").load(), {}, {-4, -4, 0}, {1, 1, 6});
    file.add(attributes + "SCALE", "VEC3", {1, 1, 1});
    EXPECT_THAT(errorOf([&] { file.load(); }), HasSubstr("but another has"));
}

TEST(GltfDeformation, SkinsWithEightJointsAndRenormalisedWeights) {
    GltfFile file;
    file.addSkin().set("/nodes/2/translation", "[0, 0, 8]").set("/nodes/0/translation", "[50, 0, 0]");
    file.add<uint16_t>("@/attributes/JOINTS_1", "VEC4", {0, 999, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    file.add("@/attributes/WEIGHTS_1", "VEC4", {3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    const Scene scene = file.load();
    EXPECT_EQ(firstMesh(scene).jointsPerVertex, 8);
    expectBounds(scene, {}, {0, 0, 2}, {1, 1, 8});
}

TEST(GltfDeformation, InverseBindMatricesUndoTheRestPose) {
    GltfFile file;
    file.addSkin().set("/nodes/2/translation", "[0, 0, 8]");
    file.add("/skins/0/inverseBindMatrices", "MAT4",
             {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -8, 1});
    expectBounds(file.load(), {}, {0, 0, 0}, {1, 1, 0});
}

TEST(GltfDeformation, MorphWeightsComeFromMeshThenNodeThenAnimation) {
    GltfFile file;
    setSparse(file, file.add("@/targets/0/POSITION", "VEC3", std::vector<float>(9)), 1, {0, 0, 8});
    expectBounds(file.load(), {}, {0, 0, 0}, {1, 1, 0});
    expectBounds(file.set("/meshes/0/weights", "[0.25]").load(), {}, {0, 0, 0}, {1, 1, 2});
    file.set("/nodes/0/weights", "[0.5]").addChannel("weights", "SCALAR", {0, 1}, {0, 1});
    expectBounds(file.load(), {}, {0, 0, 0}, {1, 1, 4});
    expectBounds(file.load(), 0.75, {0, 0, 0}, {1, 1, 6});
}

TEST(GltfDeformation, AnimatesANodeThatHasAMatrix) {
    GltfFile file;
    file.set("/nodes/0/matrix", "[0,2,0,0, -2,0,0,0, 0,0,2,0, 9,9,9,1]");
    expectBounds(file.addChannel("translation", "VEC3", {0, 2}, {0, 0, 0, 0, 0, 6}).load(), 1, {-2, 0, 3}, {0, 2, 3});
}

}  // namespace
}  // namespace sunfit::scene::test
