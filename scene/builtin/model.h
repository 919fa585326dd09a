// An object of several materials, put together from painted shapes and placed any number of times.
#pragma once

#include <map>

#include "scene/builtin/shapes.h"
#include "scene/builtin/surfaces.h"

namespace sunfit::scene {

/// The indices of a model's meshes in a scene.
using Prefab = std::vector<uint32_t>;

class Model {
public:
    /// Keeps the shape's own UVs.
    void add(const Paint& paint, Mesh shape, const glm::mat4& modelFromShape = glm::mat4(1));
    void add(const Model& part, const glm::mat4& modelFromPart = glm::mat4(1));

    /// For shapes with flat faces: lays the texture upright on each, in metres.
    void addFlat(const Paint& paint, const Mesh& shape, const glm::mat4& modelFromShape = glm::mat4(1));
    void box(const Paint& paint, const glm::vec3& min, const glm::vec3& max);
    /// A box that stands on `base`.
    void block(const Paint& paint, const glm::vec3& base, const glm::vec3& size);
    /// A flat face, counter-clockwise from the front.
    void quad(const Paint& paint, const std::array<glm::vec3, 4>& corners);
    /// A box between two points; `section` is its level width and its other thickness.
    void beam(const Paint& paint, const glm::vec3& from, const glm::vec3& to, const glm::vec2& section);
    /// A thin open tube of three sides.
    void rod(const Paint& paint, const glm::vec3& from, const glm::vec3& to, float radius);
    /// A round, upright shape on `base`; `profile` is pairs of radius and height, from the bottom up.
    void lathe(const Paint& paint, const glm::vec3& base, const std::vector<glm::vec2>& profile, uint32_t sides);

    Mesh& mesh(Surface surface) { return meshes_[surface]; }
    Prefab addTo(Scene& scene) const;

private:
    std::map<Surface, Mesh> meshes_;
};

/// With a `node`, the matrix places the prefab in that node instead of in the world.
void place(Scene& scene, const Prefab& prefab, const glm::dmat4& worldFromModel = glm::dmat4(1), uint32_t node = kNone);

/// Where step `index` of `count` falls between 0 and 1.
inline float fraction(int index, int count) { return static_cast<float>(index) / static_cast<float>(count); }

/// Evenly spread numbers from `first` to `last`, both included, about `spacing` apart.
std::vector<float> spread(float first, float last, float spacing);

}  // namespace sunfit::scene
