#include <webp/encode.h>

#include "scene/png.h"
#include "tests/scene/test_files.h"

namespace sunfit::scene::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<uint8_t> kTwoPixels = {255, 0, 0, 255, 0, 0, 255, 128};

Material loadMaterial(const std::string& json) {
    return GltfFile().set("/materials/0", json).set("@/material", 0).load().materials.at(0);
}

void expectReplacedByFactor(const GltfFile& file, const std::string& name, const std::string& cause) {
    const Scene scene = file.load();
    EXPECT_EQ(scene.materials.at(0).baseColorTexture.image, kNone);
    EXPECT_THAT(scene.warnings, ElementsAre(AllOf(HasSubstr(name), HasSubstr(cause))));
}

TEST(Png, KeepsRowsAndWidensGreyToRgba) {
    const TemporaryFolder folder;
    const Image image = readImage(folder.write("a.png", asBytes(encodePng(1, 2, 1, std::vector<uint8_t>{10, 200}))));
    EXPECT_EQ(image.height, 2);
    EXPECT_THAT(image.rgba, ElementsAre(10, 10, 10, 255, 200, 200, 200, 255));
    EXPECT_THAT(errorOf([&] { readImage(folder.write("b.png", "words")); }), HasSubstr("b.png: the image is damaged"));
}

TEST(GltfLights, ReadsSpotsAndPoints) {
    const auto lightsOf = [](const std::string& json) {
        GltfFile file;
        file.set("/extensions/KHR_lights_punctual/lights/0", json);
        return file.set("/nodes/0/extensions/KHR_lights_punctual/light", 0).load().lights;
    };
    const Light spot = lightsOf(R"({"type": "spot", "range": 7, "spot": {"outerConeAngle": 0.5}})").at(0);
    EXPECT_EQ(spot.rangeMeters, 7);
    EXPECT_EQ(spot.outerConeRadians, 0.5);
    const Light point = lightsOf(R"({"type": "point", "intensity": 5, "color": [1, 0.5, 0]})").at(0);
    EXPECT_FLOAT_EQ(point.rangeMeters, 10);
    EXPECT_EQ(point.outerConeRadians, 0);
    EXPECT_EQ(point.color, glm::vec3(1, 0.5, 0));
    EXPECT_TRUE(lightsOf(R"({"type": "point", "intensity": 0})").empty());
    EXPECT_TRUE(lightsOf(R"({"type": "directional"})").empty());
}

TEST(GltfMaterials, ReadsFactorsAndExtensions) {
    const Material material = loadMaterial(R"({
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 0.25], "metallicFactor": 0.5, "roughnessFactor": 7},
        "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.75, "doubleSided": true,
        "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4},
                       "KHR_materials_transmission": {"transmissionFactor": 1}}})");
    EXPECT_EQ(material.baseColor, glm::vec4(1, 0.5, 0, 0.25));
    EXPECT_EQ(material.emissive, glm::vec3(4, 2, 0));
    EXPECT_EQ(material.metallic, 0.5);
    EXPECT_EQ(material.roughness, 1);
    EXPECT_EQ(material.solidAlpha(), 0.75);
    EXPECT_TRUE(material.doubleSided && material.unlit && !material.solid());
}

TEST(GltfMaterials, SpecularGlossinessGivesItsDiffuse) {
    GltfFile file;
    file.setImage(twoPixelPng()).set("/materials/0", R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [0, 1, 0, 0.5], "glossinessFactor": 0.25, "diffuseTexture": {"index": 0, "texCoord": 1}}}})");
    const Material material = file.load().materials.at(0);
    EXPECT_EQ(material.baseColor, glm::vec4(0, 1, 0, 0.5));
    EXPECT_EQ(material.roughness, 0.75);
    EXPECT_TRUE(material.metallic == 0 && material.baseColorTexture.image == 0 && material.baseColorTexture.uvSet == 1);
}

TEST(GltfMaterials, ReadsSamplerAndTextureTransform) {
    GltfFile file;
    file.setImage(twoPixelPng()).set("/textures/0/sampler", 0);
    file.set("/samplers/0", R"({"wrapS": 33071, "wrapT": 33648, "magFilter": 9728})");
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
             R"({"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.25], "texCoord": 1})");
    const Texture texture = file.load().materials.at(0).baseColorTexture;
    EXPECT_TRUE(texture.wrapU == Wrap::Clamp && texture.wrapV == Wrap::Mirror && texture.nearest && texture.uvSet == 1);
    // A quarter turn counter-clockwise, V down: U runs up the image and V runs right.
    expectNear(texture.imageFromUv * glm::vec3(1, 0, 1), {0, 0.5, 1});
    expectNear(texture.imageFromUv * glm::vec3(0, 1, 1), {0.25, 1, 1});
}

TEST(GltfImages, DecodesEachUsedImageOnceAndNoOther) {
    GltfFile file;
    file.setImage("unused").set("/images/1/uri", "\"a%20b.png\"").set("/textures/0/source", 1);
    file.set("/materials/0/emissiveTexture/index", 0).folder().write("a b.png", twoPixelPng());
    const Scene scene = file.load();
    ASSERT_EQ(scene.images.size(), 1);
    EXPECT_EQ(scene.images[0].rgba, kTwoPixels);
    EXPECT_TRUE(scene.materials.at(0).emissiveTexture.image == 0 && scene.warnings.empty());
}

TEST(GltfImages, DecodesWebp) {
    uint8_t* encoded = nullptr;
    const size_t size = WebPEncodeLosslessRGBA(kTwoPixels.data(), 2, 1, 8, &encoded);
    GltfFile file;
    file.setImage({reinterpret_cast<const char*>(encoded), size});
    WebPFree(encoded);
    file.set("/textures/0", R"({"extensions": {"EXT_texture_webp": {"source": 0}}})");
    EXPECT_EQ(file.load().images.at(0).rgba, kTwoPixels);
}

TEST(GltfImages, AnUnusableTextureIsNamedAndReplacedByItsFactor) {
    GltfFile file;
    expectReplacedByFactor(file.setImage(twoPixelPng().substr(0, 45)), "image 0", "damaged");
    expectReplacedByFactor(file.set("/images/0", R"({"uri": "gone.png"})"), "gone.png", "No such file");
    expectReplacedByFactor(file.set("/images/0", R"({"uri": "https://example.invalid/a.png"})"), "a.png",
                           "not fetched");

    file.folder().write("leaf.ktx2", "\xABKTX 20\xBB\r\n\x1A\n");
    file.set("/images/0", R"({"uri": "leaf.ktx2"})").set("/extensionsRequired", R"(["KHR_texture_basisu"])");
    file.set("/textures/0", R"({"extensions": {"KHR_texture_basisu": {"source": 0}}})");
    expectReplacedByFactor(file, "leaf.ktx2", "not a PNG");
    expectReplacedByFactor(file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", 2), "texture 0",
                           "TEXCOORD_1");
}

TEST(GltfImages, AnOversizedImageIsRefusedFromItsHeader) {
    constexpr size_t kWidthOffset = 16;
    GltfFile file;
    file.setImage(twoPixelPng().replace(kWidthOffset, 4, {0, 1, 0, 0}));
    EXPECT_THAT(errorOf([&] { file.load(); }), HasSubstr("image 0: 65536 pixels along an image's side"));
}

}  // namespace
}  // namespace sunfit::scene::test
