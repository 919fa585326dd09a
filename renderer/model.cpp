#include "renderer/model.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include <glm/gtc/matrix_transform.hpp>

namespace sunfit::renderer {
namespace {

template <typename Value>
std::vector<Value> gathered(const std::vector<Value>& values, std::span<const uint32_t> vertices, size_t each = 1) {
    std::vector<Value> result;
    if (values.empty()) return result;
    result.reserve(vertices.size() * each);
    for (const uint32_t vertex : vertices) std::copy_n(&values[vertex * each], each, std::back_inserter(result));
    return result;
}

/// The triangles of `indices`, with only the vertices that they use.
scene::Mesh pieceOf(const scene::Mesh& mesh, std::span<const uint32_t> indices) {
    scene::Mesh piece{.name = mesh.name, .jointsPerVertex = mesh.jointsPerVertex, .material = mesh.material};
    std::vector<uint32_t> renumbered(mesh.positions.size(), scene::kNone);
    std::vector<uint32_t> vertices;
    for (const uint32_t index : indices) {
        if (renumbered[index] == scene::kNone) {
            renumbered[index] = static_cast<uint32_t>(vertices.size());
            vertices.push_back(index);
        }
        piece.indices.push_back(renumbered[index]);
    }
    piece.positions = gathered(mesh.positions, vertices);
    piece.normals = gathered(mesh.normals, vertices);
    piece.tangents = gathered(mesh.tangents, vertices);
    piece.uvs = {gathered(mesh.uvs[0], vertices), gathered(mesh.uvs[1], vertices)};
    piece.colors = gathered(mesh.colors, vertices);
    piece.joints = gathered(mesh.joints, vertices, mesh.jointsPerVertex);
    piece.weights = gathered(mesh.weights, vertices, mesh.jointsPerVertex);
    for (const scene::MorphTarget& target : mesh.morphTargets) {
        piece.morphTargets.push_back(
            {gathered(target.positionOffsets, vertices), gathered(target.normalOffsets, vertices)});
    }
    return piece;
}

/// The mesh's middle along each axis on which it lies far from zero, where subtracting that is exact; else zero.
/// A skin's matrices are made for the mesh as it is.
glm::vec3 farCenterOf(const scene::Mesh& mesh) {
    if (mesh.jointsPerVertex > 0) return glm::vec3(0);
    scene::Box box;
    for (const glm::vec3& position : mesh.positions) box.grow(position);
    const glm::dvec3 center = (box.min + box.max) / 2.0;
    const glm::dvec3 farMeters(8 * glm::distance(box.min, box.max));
    return glm::mix(glm::dvec3(0), center, glm::greaterThan(glm::abs(center), farMeters));
}

float leastAlphaOf(const scene::Image& image) {
    uint8_t least = UINT8_MAX;
    for (size_t i = 3; i < image.rgba.size() && least > 0; i += 4) least = std::min(least, image.rgba[i]);
    return static_cast<float>(least) / UINT8_MAX;
}

/// Bounds on the alpha anywhere on a mesh.
struct AlphaRange {
    float least = 1;
    float most = 1;
};

AlphaRange alphaRangeOf(const scene::Scene& scene, const scene::Mesh& mesh, std::vector<float>& leastAlphaByImage) {
    const scene::Material& material = scene.materials[mesh.material];
    if (material.solidAlpha() <= 0) return {};

    float least = std::numeric_limits<float>::max();
    float most = 0;
    for (const glm::vec4& color : mesh.colors) {
        least = std::min(least, color.a);
        most = std::max(most, color.a);
    }
    if (mesh.colors.empty()) least = most = 1;
    if (const uint32_t image = material.baseColorTexture.image; image != scene::kNone) {
        if (leastAlphaByImage[image] < 0) leastAlphaByImage[image] = leastAlphaOf(scene.images[image]);
        least *= leastAlphaByImage[image];
    }
    return {least * material.baseColor.a, most * material.baseColor.a};
}

Solidity solidityOf(const scene::Material& material, AlphaRange alpha) {
    if (!material.solid() || alpha.most < material.solidAlpha()) return Solidity::None;
    return alpha.least >= material.solidAlpha() ? Solidity::Whole : Solidity::CutOut;
}

std::vector<uint32_t> meshesByMaterial(const scene::Scene& scene) {
    std::vector<uint32_t> order(scene.meshes.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](uint32_t a, uint32_t b) { return scene.meshes[a].material < scene.meshes[b].material; });
    return order;
}

}  // namespace

Model::Model(const scene::Scene& scene, uint32_t maxPartTriangles) : scene_(scene), pose_(scene::poseAt(scene, {})) {
    std::vector<std::vector<uint32_t>> instancesByMesh(scene.meshes.size());
    for (uint32_t i = 0; i < scene.instances.size(); ++i) instancesByMesh[scene.instances[i].mesh].push_back(i);
    std::vector<uint32_t> deformationByInstance(scene.instances.size(), scene::kNone);
    for (uint32_t i = 0; i < pose_.deformations.size(); ++i) deformationByInstance[pose_.deformations[i].instance] = i;
    std::vector<float> leastAlphaByImage(scene.images.size(), -1);

    for (const uint32_t mesh : meshesByMaterial(scene)) {
        if (instancesByMesh[mesh].empty()) continue;
        for (Part& part : partsOf(scene.meshes[mesh], maxPartTriangles)) {
            part.material = &scene.materials[part.mesh->material];
            const AlphaRange alpha = alphaRangeOf(scene, *part.mesh, leastAlphaByImage);
            part.solidity = solidityOf(*part.material, alpha);
            part.seeThrough =
                !part.material->solid() || (part.material->alphaMode == scene::AlphaMode::Blend && alpha.least < 1);
            part.firstPlacement = static_cast<uint32_t>(placements_.size());
            part.placementCount = static_cast<uint32_t>(instancesByMesh[mesh].size());
            for (const uint32_t instance : instancesByMesh[mesh]) {
                placements_.push_back(
                    {static_cast<uint32_t>(parts_.size()), instance, deformationByInstance[instance]});
                part.deforms |= deformationByInstance[instance] != scene::kNone;
            }
            parts_.push_back(part);
        }
    }
    place();
}

std::vector<Part> Model::partsOf(const scene::Mesh& mesh, uint32_t maxPartTriangles) {
    const glm::vec3 origin = farCenterOf(mesh);
    const size_t triangles = mesh.indices.size() / 3;
    const size_t count = (triangles + maxPartTriangles - 1) / maxPartTriangles;
    if (count == 1 && origin == glm::vec3(0)) return {{.mesh = &mesh}};

    std::vector<Part> parts;
    for (size_t i = 0; i < count; ++i) {
        const size_t first = triangles * i / count * 3;
        const size_t end = triangles * (i + 1) / count * 3;
        scene::Mesh& piece =
            alteredMeshes_.emplace_back(pieceOf(mesh, std::span(mesh.indices).subspan(first, end - first)));
        for (glm::vec3& position : piece.positions) position -= origin;
        parts.push_back({.mesh = &piece, .origin = origin});
    }
    return parts;
}

void Model::place() {
    const std::vector<scene::Box> boxes = scene::instanceBounds(scene_, pose_);
    bounds_ = {};
    for (Placement& placement : placements_) {
        const glm::dmat4& worldFromMesh = pose_.worldFromMesh[placement.instance];
        placement.worldFromPart = glm::translate(worldFromMesh, parts_[placement.part].origin);
        placement.mirrored = glm::determinant(glm::dmat3(worldFromMesh)) < 0;
        placement.bounds = boxes[placement.instance];
        bounds_.grow(placement.bounds.min);
        bounds_.grow(placement.bounds.max);
    }
}

std::vector<uint32_t> Model::setTime(std::optional<double> seconds) {
    if (seconds == seconds_ || scene_.animation.empty()) return {};
    const scene::Pose before = std::exchange(pose_, scene::poseAt(scene_, seconds));
    seconds_ = seconds;
    place();

    const auto bent = [&](uint32_t deformation) {
        if (deformation == scene::kNone) return false;
        const scene::Deformation& then = before.deformations[deformation];
        const scene::Deformation& now = pose_.deformations[deformation];
        return then.posedFromRest != now.posedFromRest || then.morphWeights != now.morphWeights;
    };
    std::vector<uint32_t> changed;
    for (uint32_t i = 0; i < placements_.size(); ++i) {
        const uint32_t instance = placements_[i].instance;
        if (before.worldFromMesh[instance] != pose_.worldFromMesh[instance] || bent(placements_[i].deformation)) {
            changed.push_back(i);
        }
    }
    return changed;
}

}  // namespace sunfit::renderer
