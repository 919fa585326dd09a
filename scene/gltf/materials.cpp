#include "scene/gltf/materials.h"

#include <glm/gtc/type_ptr.hpp>

#include "scene/finite.h"
#include "scene/input.h"

namespace sunfit::scene::gltf {
namespace {

float floatOr(const tinygltf::Value& value, double otherwise) { return static_cast<float>(numberOr(value, otherwise)); }

float unitInterval(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

template <typename Vector>
Vector vectorOr(const tinygltf::Value& list, Vector otherwise) {
    for (int i = 0; i < static_cast<int>(list.ArrayLen()); ++i) otherwise[i] = floatOr(list.Get(i), 0);
    return otherwise;
}

Wrap readWrap(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

AlphaMode readAlphaMode(const std::string& mode) {
    if (mode == "MASK") return AlphaMode::Mask;
    if (mode == "BLEND") return AlphaMode::Blend;
    if (mode != "OPAQUE") fail("alphaMode \"{}\" is unknown", mode);
    return AlphaMode::Opaque;
}

/// Scale, then a turn that is counter-clockwise with V pointing down, then offset.
glm::mat3 readUvTransform(const tinygltf::Value& transform) {
    const glm::vec2 offset = vectorOr(member(transform, "offset"), glm::vec2(0));
    const glm::vec2 scale = vectorOr(member(transform, "scale"), glm::vec2(1));
    const float radians = floatOr(member(transform, "rotation"), 0);
    return {scale.x * glm::vec3(std::cos(radians), -std::sin(radians), 0),
            scale.y * glm::vec3(std::sin(radians), std::cos(radians), 0), glm::vec3(offset, 1)};
}

/// A KTX2 image comes last: it cannot be decoded, but its warning then names it.
int chooseImage(const tinygltf::Texture& texture) {
    const auto sourceOf = [&](const char* extension, int otherwise) {
        return integerOr(member(member(texture.extensions, extension), "source"), otherwise);
    };
    return sourceOf("EXT_texture_webp", texture.source >= 0 ? texture.source : sourceOf("KHR_texture_basisu", -1));
}

struct TextureReader {
    const tinygltf::Model& model;
    std::vector<std::string>& warnings;

    Texture read(int index, int texCoord, const tinygltf::Value& transform) const {
        if (index < 0) return {};
        const tinygltf::Texture& source = model.textures[index];
        const int image = chooseImage(source);
        const int uvSet = integerOr(member(transform, "texCoord"), texCoord);
        if (image < 0 || uvSet > 1) {
            warnings.push_back(fmt::format(
                "{} is replaced by its material's factor: {}", describe("texture", index, source.name),
                image < 0 ? "it has no image in a supported format" : "only TEXCOORD_0 and TEXCOORD_1 are read"));
            return {};
        }
        const tinygltf::Sampler sampler = source.sampler < 0 ? tinygltf::Sampler() : model.samplers[source.sampler];
        return {.image = static_cast<uint32_t>(image),
                .uvSet = static_cast<uint32_t>(uvSet),
                .imageFromUv = readUvTransform(transform),
                .wrapU = readWrap(sampler.wrapS),
                .wrapV = readWrap(sampler.wrapT),
                .nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
    }

    template <typename TextureInfo>
    Texture read(const TextureInfo& info) const {
        return read(info.index, info.texCoord, member(info.extensions, "KHR_texture_transform"));
    }

    Texture read(const tinygltf::Value& info) const {
        return read(integerOr(member(info, "index"), -1), integerOr(member(info, "texCoord"), 0),
                    member(member(info, "extensions"), "KHR_texture_transform"));
    }
};

void readMetalRoughness(const tinygltf::PbrMetallicRoughness& source, const TextureReader& textures,
                        Material& material) {
    material.baseColor = glm::make_vec4(source.baseColorFactor.data());
    material.metallic = unitInterval(source.metallicFactor);
    material.roughness = unitInterval(source.roughnessFactor);
    material.baseColorTexture = textures.read(source.baseColorTexture);
    material.metallicRoughnessTexture = textures.read(source.metallicRoughnessTexture);
}

/// The diffuse part holds the colour and the alpha, which is all that shadows need.
void readSpecularGlossiness(const tinygltf::Value& source, const TextureReader& textures, Material& material) {
    material.baseColor = vectorOr(member(source, "diffuseFactor"), glm::vec4(1));
    material.metallic = 0;
    material.roughness = 1 - unitInterval(numberOr(member(source, "glossinessFactor"), 1));
    material.baseColorTexture = textures.read(member(source, "diffuseTexture"));
}

Material convertMaterial(const tinygltf::Material& source, const TextureReader& textures) {
    const auto extension = [&](const char* name) -> const tinygltf::Value& { return member(source.extensions, name); };
    const double emissiveStrength =
        numberOr(member(extension("KHR_materials_emissive_strength"), "emissiveStrength"), 1);
    Material material{.name = source.name,
                      .emissive = glm::max(glm::make_vec3(source.emissiveFactor.data()) * emissiveStrength, 0.0),
                      .normalScale = static_cast<float>(source.normalTexture.scale),
                      .occlusionStrength = unitInterval(source.occlusionTexture.strength),
                      .transmission = unitInterval(
                          numberOr(member(extension("KHR_materials_transmission"), "transmissionFactor"), 0)),
                      .normalTexture = textures.read(source.normalTexture),
                      .occlusionTexture = textures.read(source.occlusionTexture),
                      .emissiveTexture = textures.read(source.emissiveTexture),
                      .alphaMode = readAlphaMode(source.alphaMode),
                      .alphaCutoff = static_cast<float>(source.alphaCutoff),
                      .doubleSided = source.doubleSided,
                      .unlit = extension("KHR_materials_unlit").IsObject()};
    if (!isFinite(material.emissive)) fail("the emissive colour is not finite in single precision");
    if (const tinygltf::Value& glossy = extension("KHR_materials_pbrSpecularGlossiness"); glossy.IsObject()) {
        readSpecularGlossiness(glossy, textures, material);
    } else {
        readMetalRoughness(source.pbrMetallicRoughness, textures, material);
    }
    material.baseColor = glm::clamp(material.baseColor, 0.0F, 1.0F);
    return material;
}

}  // namespace

Material readMaterial(const tinygltf::Model& model, int index, std::vector<std::string>& warnings) {
    if (index < 0) return {};
    const tinygltf::Material& source = model.materials[index];
    return withContext(describe("material", index, source.name), [&] {
        return convertMaterial(source, {model, warnings});
    });
}

}  // namespace sunfit::scene::gltf
