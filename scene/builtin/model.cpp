#include "scene/builtin/model.h"

namespace sunfit::scene {
namespace {

/// The level direction to the right of one who faces a surface with this normal.
glm::vec3 levelRightOf(const glm::vec3& normal) {
    return std::abs(normal.y) > 0.999F ? glm::vec3(1, 0, 0) : glm::normalize(glm::cross({0, 1, 0}, normal));
}

}  // namespace

void Model::add(const Paint& paint, Mesh shape, const glm::mat4& modelFromShape) {
    shape.colors.assign(shape.positions.size(), {paint.color, 1});
    append(meshes_[paint.surface], shape, modelFromShape);
}

void Model::add(const Model& part, const glm::mat4& modelFromPart) {
    for (const auto& [surface, mesh] : part.meshes_) append(meshes_[surface], mesh, modelFromPart);
}

void Model::addFlat(const Paint& paint, const Mesh& shape, const glm::mat4& modelFromShape) {
    Mesh& whole = meshes_[paint.surface];
    const size_t firstVertex = whole.positions.size();
    add(paint, shape, modelFromShape);
    for (size_t vertex = firstVertex; vertex < whole.positions.size(); ++vertex) {
        const glm::vec3 right = levelRightOf(whole.normals[vertex]);
        whole.uvs[0][vertex] = whole.positions[vertex] * glm::mat2x3(right, glm::cross(right, whole.normals[vertex]));
    }
}

void Model::box(const Paint& paint, const glm::vec3& min, const glm::vec3& max) { addFlat(paint, boxMesh(min, max)); }

void Model::block(const Paint& paint, const glm::vec3& base, const glm::vec3& size) {
    box(paint, base - size * glm::vec3(0.5F, 0, 0.5F), base + size * glm::vec3(0.5F, 1, 0.5F));
}

void Model::quad(const Paint& paint, const std::array<glm::vec3, 4>& corners) {
    Mesh shape = quadMesh(corners[0], corners[1] - corners[0], corners[3] - corners[0]);
    shape.positions.assign(corners.begin(), corners.end());
    addFlat(paint, shape);
}

void Model::beam(const Paint& paint, const glm::vec3& from, const glm::vec3& to, const glm::vec2& section) {
    const glm::vec3 axis = glm::normalize(to - from);
    const glm::vec3 right = levelRightOf(axis);
    addFlat(paint, boxMesh({-section / 2.0F, 0}, {section / 2.0F, glm::distance(from, to)}),
            glm::mat4(glm::mat4x3(right, glm::cross(axis, right), axis, from)));
}

void Model::rod(const Paint& paint, const glm::vec3& from, const glm::vec3& to, float radius) {
    add(paint, tubeMesh(from, to, radius, radius, 3));
}

void Model::lathe(const Paint& paint, const glm::vec3& base, const std::vector<glm::vec2>& profile, uint32_t sides) {
    for (size_t ring = 1; ring < profile.size(); ++ring) {
        const glm::vec2 low = profile[ring - 1];
        const glm::vec2 high = profile[ring];
        Mesh band = tubeMesh(base + glm::vec3(0, low.y, 0), base + glm::vec3(0, high.y, 0), low.x, high.x, sides);
        const glm::vec2 sizeMeters(glm::radians(180.0F) * (low.x + high.x), -glm::distance(low, high));
        for (glm::vec2& uv : band.uvs[0]) uv *= sizeMeters;
        add(paint, std::move(band));
    }
}

Prefab Model::addTo(Scene& scene) const {
    Prefab prefab;
    for (const auto& [surface, mesh] : meshes_) prefab.push_back(addMesh(scene, mesh, static_cast<uint32_t>(surface)));
    return prefab;
}

void place(Scene& scene, const Prefab& prefab, const glm::dmat4& worldFromModel, uint32_t node) {
    for (const uint32_t mesh : prefab) scene.instances[addInstance(scene, mesh, worldFromModel)].node = node;
}

std::vector<float> spread(float first, float last, float spacing) {
    const int gaps = std::max(1, static_cast<int>(std::lround(std::abs(last - first) / spacing)));
    std::vector<float> numbers;
    for (int index = 0; index <= gaps; ++index) numbers.push_back(glm::mix(first, last, fraction(index, gaps)));
    return numbers;
}

}  // namespace sunfit::scene
