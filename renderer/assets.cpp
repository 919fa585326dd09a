#include "renderer/assets.h"

#include <utility>

#include <glm/gtc/matrix_access.hpp>

namespace sunfit::renderer {
namespace {

const scene::Texture& textureIn(const scene::Material& material, uint32_t slot) {
    const std::array inSlotOrder = {&material.baseColorTexture, &material.metallicRoughnessTexture,
                                    &material.normalTexture, &material.occlusionTexture, &material.emissiveTexture};
    return *inSlotOrder[slot];
}

gpu::Wrap gpuWrap(scene::Wrap wrap) {
    if (wrap == scene::Wrap::Clamp) return gpu::Wrap::Clamp;
    return wrap == scene::Wrap::Mirror ? gpu::Wrap::Mirror : gpu::Wrap::Repeat;
}

MaterialBlock blockOf(const scene::Material& material) {
    MaterialBlock block{.baseColor = material.baseColor,
                        .emissive = material.emissive,
                        .solidAlpha = material.solidAlpha(),
                        .metallic = material.metallic,
                        .roughness = material.roughness,
                        .normalScale = material.normalScale,
                        .occlusionStrength = material.occlusionStrength,
                        .transmission = material.transmission,
                        .blends = material.alphaMode == scene::AlphaMode::Blend,
                        .unlit = material.unlit};
    for (uint32_t slot = 0; slot < kTextureSlots; ++slot) {
        const scene::Texture& texture = textureIn(material, slot);
        block.uvs[slot] = {.rowU = glm::row(texture.imageFromUv, 0),
                           .set = texture.uvSet ^ material.baseColorTexture.uvSet,
                           .rowV = glm::row(texture.imageFromUv, 1)};
    }
    return block;
}

}  // namespace

Assets::Assets(Backend& backend, const Model& model)
    : model_(model),
      uploads_(backend),
      zeros_(uploads_.add(std::vector{glm::vec4(0)})),
      ones_(uploads_.add(std::vector{glm::vec4(1)})),
      white_(uploads_.add({1, 1, {255, 255, 255, 255}}, gpu::Format::Rgba8Unorm)) {
    for (const Part& part : model.parts()) {
        parts_.push_back({uploads_.addIndices(part.mesh->indices), uploads_.add(part.mesh->positions)});
        if (!materials_.contains(part.material)) addMaterial(*part.material);
        if (part.solidity == Solidity::CutOut) addAlphaInputs(static_cast<uint32_t>(parts_.size() - 1));
    }
    uploads_.flush();
}

void Assets::prepareForColor() {
    if (std::exchange(readyForColor_, true)) return;
    for (uint32_t i = 0; i < parts_.size(); ++i) {
        const Part& part = model_.parts()[i];
        if (part.solidity != Solidity::CutOut) addAlphaInputs(i);
        parts_[i].otherUvs = uploads_.add(part.mesh->uvs[part.material->baseColorTexture.uvSet ^ 1]);
        parts_[i].normals = uploads_.add(part.mesh->normals);
        // sunfit does not pose tangents; without them the shader derives a frame from the posed surface.
        if (!part.deforms) parts_[i].tangents = uploads_.add(part.mesh->tangents);
        for (uint32_t slot = 0; slot < kTextureSlots; ++slot) addTexture(*part.material, slot);
    }
    uploads_.flush();
}

void Assets::addAlphaInputs(uint32_t part) {
    const scene::Mesh& mesh = *model_.parts()[part].mesh;
    const scene::Material& material = *model_.parts()[part].material;
    parts_[part].uvs = uploads_.add(mesh.uvs[material.baseColorTexture.uvSet]);
    parts_[part].colors = uploads_.add(mesh.colors);
    addTexture(material, kBaseColorSlot);
}

void Assets::addMaterial(const scene::Material& material) {
    MaterialBindings bindings{.block = gpu::uniform(uploads_.add(std::vector{blockOf(material)}))};
    bindings.images.fill(gpu::texture(white_));
    bindings.samplers.fill(gpu::sampler());
    materials_[&material] = bindings;
}

void Assets::addTexture(const scene::Material& material, uint32_t slot) {
    const scene::Texture& texture = textureIn(material, slot);
    if (texture.image == scene::kNone) return;
    const bool holdsColor = slot == kBaseColorSlot || slot == kEmissiveSlot;
    const gpu::Format format = holdsColor ? gpu::Format::Rgba8Srgb : gpu::Format::Rgba8Unorm;
    const gpu::Image*& image = images_[{texture.image, format}];
    if (image == nullptr) image = &uploads_.add(model_.scene().images[texture.image], format);

    MaterialBindings& bindings = materials_.at(&material);
    bindings.images[slot] = gpu::texture(*image);
    bindings.samplers[slot] = gpu::sampler({!texture.nearest, gpuWrap(texture.wrapU), gpuWrap(texture.wrapV)});
    bindings.slotsInUse |= 1U << slot;
}

void bindStreams(gpu::Commands& commands, gpu::DrawProgram& program, gpu::BufferRange positions,
                 gpu::BufferRange instances, std::span<const VertexStream> others) {
    uint32_t location = 0;
    const auto bind = [&](const VertexStream& stream) {
        program.attributes[location] = stream.attribute;
        commands.bindVertices(location++, stream.range);
    };
    bind({{gpu::Format::Rgb32Float, sizeof(glm::vec3)}, positions});
    for (uint64_t offset = 0; offset < sizeof(InstanceRows); offset += sizeof(glm::vec4)) {
        bind({{gpu::Format::Rgba32Float, sizeof(InstanceRows), true},
              {*instances.buffer, instances.offset + offset, instances.bytes - offset}});
    }
    for (const VertexStream& stream : others) bind(stream);
}

}  // namespace sunfit::renderer
