#include "renderer/lightmap.h"

#include <algorithm>
#include <numeric>

namespace sunfit::renderer {
namespace {

constexpr uint8_t kDilationTexels = 8;

double cross(const glm::dvec2& a, const glm::dvec2& b) { return a.x * b.y - a.y * b.x; }

class Rasterizer {
public:
    explicit Rasterizer(glm::uvec2 size) : size_(size), towardFree_(size_t{size.x} * size.y + 1) {
        std::iota(towardFree_.begin(), towardFree_.end(), 0U);
    }

    /// The corners are in texels, and in the world.
    void add(const glm::dmat3x2& places, const glm::dmat3& corners, bool mirrored) {
        const double area = cross(places[1] - places[0], places[2] - places[0]);
        const glm::dvec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        if (!std::isnormal(area) || !std::isnormal(glm::length(across))) return;
        const glm::vec3 normal = glm::normalize(mirrored ? -across : across);
        const auto inside = [&](glm::dvec2 place) { return glm::uvec2(glm::clamp(place, {0, 0}, glm::dvec2(size_))); };
        const glm::uvec2 first = inside(glm::min(glm::min(places[0], places[1]), places[2]));
        const glm::uvec2 end = inside(glm::max(glm::max(places[0], places[1]), places[2]) + 0.5);
        for (uint32_t y = first.y; y < end.y; ++y) {
            const uint32_t row = y * size_.x;
            for (uint32_t index = nextFree(row + first.x); index < row + end.x; index = nextFree(index + 1)) {
                const glm::dvec2 offset = glm::dvec2(index - row, y) + 0.5 - places[0];
                const double second = cross(offset, places[2] - places[0]) / area;
                const double third = cross(places[1] - places[0], offset) / area;
                const glm::dvec3 weights(1 - second - third, second, third);
                // Rounding must not drop a centre that lies on a shared edge.
                if (std::min({weights.x, weights.y, weights.z}) < -1e-9) continue;
                towardFree_[index] = index + 1;
                texels.push_back({corners * weights, normal, index});
            }
        }
    }

    std::vector<LightmapTexel> texels;

private:
    /// Runs of taken texels are jumped over, or overlapping UVs would cost the whole map for each triangle.
    uint32_t nextFree(uint32_t index) {
        while (towardFree_[index] != index) {
            towardFree_[index] = towardFree_[towardFree_[index]];
            index = towardFree_[index];
        }
        return index;
    }

    glm::uvec2 size_;
    std::vector<uint32_t> towardFree_;  ///< A free texel's own index; else a later one, with none free between.
};

std::vector<glm::vec3> posedPositions(const scene::Mesh& mesh, const scene::Pose& pose, uint32_t instance) {
    for (const scene::Deformation& deformation : pose.deformations) {
        if (deformation.instance == instance) return scene::deformedPositions(mesh, deformation);
    }
    return mesh.positions;
}

template <typename Visit>
void forEachNeighbor(uint32_t index, glm::uvec2 size, const Visit& visit) {
    const glm::uvec2 texel(index % size.x, index / size.x);
    for (uint32_t y = std::max(texel.y, 1U) - 1; y < std::min(texel.y + 2, size.y); ++y) {
        for (uint32_t x = std::max(texel.x, 1U) - 1; x < std::min(texel.x + 2, size.x); ++x) visit(y * size.x + x);
    }
}

}  // namespace

const std::vector<glm::vec2>& lightmapUvsOf(const scene::Mesh& mesh) { return mesh.uvs[mesh.uvs[1].empty() ? 0 : 1]; }

std::vector<LightmapTexel> lightmapTexelsOf(const scene::Scene& scene, const scene::Pose& pose,
                                            std::span<const uint32_t> instances, glm::uvec2 size) {
    Rasterizer rasterizer(size);
    for (const uint32_t instance : instances) {
        const scene::Mesh& mesh = scene.meshes[scene.instances[instance].mesh];
        const std::vector<glm::vec2>& uvs = lightmapUvsOf(mesh);
        if (uvs.empty()) continue;
        const std::vector<glm::vec3> positions = posedPositions(mesh, pose, instance);
        const glm::dmat4& worldFromMesh = pose.worldFromMesh[instance];
        const bool mirrored = glm::determinant(glm::dmat3(worldFromMesh)) < 0;
        for (size_t first = 0; first < mesh.indices.size(); first += 3) {
            glm::dmat3x2 places;
            glm::dmat3 corners;
            for (int corner = 0; corner < 3; ++corner) {
                const uint32_t vertex = mesh.indices[first + corner];
                places[corner] = glm::dvec2(uvs[vertex]) * glm::dvec2(size);
                corners[corner] = worldFromMesh * glm::dvec4(positions[vertex], 1);
            }
            rasterizer.add(places, corners, mirrored);
        }
    }
    return std::move(rasterizer.texels);
}

void dilate(std::span<uint8_t> values, glm::uvec2 size, std::span<const LightmapTexel> covered) {
    // The ring in which each texel gets its value; the covered ones are ring zero.
    std::vector<uint8_t> rings(values.size(), UINT8_MAX);
    std::vector<uint32_t> inner;
    for (const LightmapTexel& texel : covered) rings[inner.emplace_back(texel.index)] = 0;
    for (uint8_t ring = 1; ring <= kDilationTexels; ++ring) {
        std::vector<uint32_t> outer;
        for (const uint32_t index : inner) {
            forEachNeighbor(index, size, [&](uint32_t other) {
                if (rings[other] == UINT8_MAX) rings[outer.emplace_back(other)] = ring;
            });
        }
        for (const uint32_t index : outer) {
            glm::uvec2 sumAndCount(0);
            forEachNeighbor(index, size, [&](uint32_t other) {
                if (rings[other] < ring) sumAndCount += glm::uvec2(values[other], 1);
            });
            values[index] = static_cast<uint8_t>(sumAndCount.x / sumAndCount.y);
        }
        inner = std::move(outer);
    }
}

}  // namespace sunfit::renderer
