#include "renderer/casters.h"

#include <algorithm>
#include <numeric>

#include <glm/gtc/type_ptr.hpp>

#include "scene/gltf/parallel.h"

namespace sunfit::renderer {
namespace {

sunfit_wrap casterWrap(scene::Wrap wrap) {
    if (wrap == scene::Wrap::Clamp) return SUNFIT_WRAP_CLAMP;
    return wrap == scene::Wrap::Mirror ? SUNFIT_WRAP_MIRROR : SUNFIT_WRAP_REPEAT;
}

const float* floatsOf(const std::vector<glm::vec3>& vectors) {
    return vectors.empty() ? nullptr : glm::value_ptr(vectors.front());
}

uint32_t jointCountOf(const scene::Mesh& mesh) {
    return mesh.joints.empty() ? 0 : *std::max_element(mesh.joints.begin(), mesh.joints.end()) + 1;
}

sunfit_alpha_test alphaTestOf(const Part& part, std::span<const glm::vec2> uvs,
                              std::span<const sunfit_alpha_image> alphaImages) {
    const scene::Texture& texture = part.material->baseColorTexture;
    // sunfit has no alpha factor: dividing the cutoff by it is the same test.
    sunfit_alpha_test test{.cutoff = part.material->solidAlpha() / part.material->baseColor.a,
                           .wrap_u = casterWrap(texture.wrapU),
                           .wrap_v = casterWrap(texture.wrapV)};
    if (!part.mesh->colors.empty()) test.alphas = {.data = &part.mesh->colors.front().a, .stride = sizeof(glm::vec4)};
    if (texture.image == scene::kNone) return test;
    test.image = alphaImages[texture.image];
    test.uvs = {.data = uvs.data()};
    const glm::mat3x2 imageFromUv(texture.imageFromUv);
    std::copy_n(glm::value_ptr(imageFromUv), 6, test.uv_transform);
    return test;
}

}  // namespace

Casters::Casters(Backend& backend, sunfit_context& context, const Model& model)
    : backend_(backend), model_(model), meshes_(model.parts().size()), instances_(model.placements().size()) {
    sunfit_casters* casters = nullptr;
    require(sunfit_casters_create(&context, &casters));
    casters_.reset(casters);

    // The largest go first, so that no core starts one when the others are nearly done.
    const std::span<const Part> parts = model.parts();
    std::vector<uint32_t> order(parts.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) {
        return parts[a].mesh->indices.size() > parts[b].mesh->indices.size();
    });
    const std::vector<sunfit_alpha_image> alphaImages = addAlphaImages();
    scene::gltf::forEachInParallel(order.size(),
                                   [&](size_t i) { meshes_[order[i]] = addMesh(parts[order[i]], alphaImages); });

    for (uint32_t i = 0; i < instances_.size(); ++i) {
        const sunfit_instance_desc desc = describe(model.placements()[i]);
        if (desc.mesh == 0) continue;
        require(sunfit_instance_add(casters, &desc, &instances_[i]));
        setPose(i);
    }
}

std::vector<sunfit_alpha_image> Casters::addAlphaImages() {
    std::vector<sunfit_alpha_image> names(model_.scene().images.size());
    for (const Part& part : model_.parts()) {
        const uint32_t index = part.material->baseColorTexture.image;
        if (part.solidity != Solidity::CutOut || index == scene::kNone || names[index] != 0) continue;
        const scene::Image& image = model_.scene().images[index];
        const sunfit_alpha_image_desc desc{&image.rgba[3], image.width, image.height, 4};
        require(sunfit_alpha_image_add(handle(), &desc, &names[index]));
    }
    return names;
}

sunfit_mesh Casters::addMesh(const Part& part, std::span<const sunfit_alpha_image> alphaImages) {
    if (part.solidity == Solidity::None && !part.deforms) return 0;
    const scene::Mesh& mesh = *part.mesh;
    sunfit_mesh_desc desc{.vertex_count = static_cast<uint32_t>(mesh.positions.size()),
                          .triangle_count = static_cast<uint32_t>(mesh.indices.size() / 3),
                          .positions = {.data = mesh.positions.data()},
                          .indices = {.data = mesh.indices.data()}};
    std::vector<glm::vec2> zeroUvs;
    if (part.solidity == Solidity::CutOut) {
        const std::vector<glm::vec2>& uvs = mesh.uvs[part.material->baseColorTexture.uvSet];
        if (uvs.empty()) zeroUvs.assign(mesh.positions.size(), glm::vec2(0));
        desc.alpha = alphaTestOf(part, uvs.empty() ? zeroUvs : uvs, alphaImages);
    }
    std::vector<const float*> positionOffsets;
    std::vector<const float*> normalOffsets;
    for (const scene::MorphTarget& target : mesh.morphTargets) {
        positionOffsets.push_back(floatsOf(target.positionOffsets));
        normalOffsets.push_back(floatsOf(target.normalOffsets));
    }
    if (part.deforms) {
        desc.rig = {.normals = floatsOf(mesh.normals),
                    .joint_count = jointCountOf(mesh),
                    .joints_per_vertex = mesh.jointsPerVertex,
                    .joints = mesh.joints.data(),
                    .weights = mesh.weights.data(),
                    .morph_target_count = static_cast<uint32_t>(mesh.morphTargets.size()),
                    .morph_position_offsets = positionOffsets.data(),
                    .morph_normal_offsets = normalOffsets.data()};
    }
    sunfit_mesh name = 0;
    require(sunfit_mesh_add(handle(), &desc, &name));
    return name;
}

sunfit_instance_desc Casters::describe(const Placement& placement) const {
    const bool casts = model_.parts()[placement.part].solidity != Solidity::None;
    sunfit_instance_desc desc{.mesh = meshes_[placement.part], .hidden_views = casts ? 0 : UINT32_MAX};
    std::copy_n(glm::value_ptr(placement.worldFromPart), 16, desc.world_from_mesh);
    return desc;
}

void Casters::setPose(uint32_t placement) {
    const Placement& placed = model_.placements()[placement];
    if (placed.deformation == scene::kNone) return;
    const scene::Deformation& deformation = model_.pose().deformations[placed.deformation];
    // A mesh with joints may be used without a skin, for its morph targets alone.
    std::vector<glm::mat4> unmoved;
    if (deformation.posedFromRest.empty())
        unmoved.assign(jointCountOf(*model_.parts()[placed.part].mesh), glm::mat4(1));
    const std::vector<glm::mat4>& joints = unmoved.empty() ? deformation.posedFromRest : unmoved;
    const sunfit_pose pose{joints.empty() ? nullptr : glm::value_ptr(joints.front()), deformation.morphWeights.data()};
    require(sunfit_instance_set_pose(handle(), instances_[placement], &pose));
}

void Casters::update(gpu::Commands& commands, std::span<const uint32_t> changed) {
    for (const uint32_t placement : changed) {
        if (instances_[placement] == 0) continue;
        const sunfit_instance_desc desc = describe(model_.placements()[placement]);
        require(sunfit_instance_update(handle(), instances_[placement], &desc));
        setPose(placement);
    }
    require(backend_.updateCasters(commands, *casters_));
}

PosedVertices Casters::posedVertices(uint32_t placement) const {
    PosedVertices vertices;
    require(backend_.posedVertices(*casters_, instances_[placement], vertices));
    return vertices;
}

}  // namespace sunfit::renderer
