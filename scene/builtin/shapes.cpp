#include "scene/builtin/shapes.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/constants.hpp>

namespace sunfit::scene {
namespace {

template <typename Item>
uint32_t push(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return static_cast<uint32_t>(items.size() - 1);
}

template <typename Item>
void extend(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

/// The unit vector at `turns` of a circle about `axis`. A whole turn gives exactly the start, so seams close.
glm::vec3 around(const glm::vec3& axis, float turns) {
    const glm::vec3 first =
        glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1)));
    const float radians = glm::two_pi<float>() * glm::fract(turns);
    return first * std::cos(radians) + glm::cross(axis, first) * std::sin(radians);
}

/// A grid without normals, and without the triangles that collapse at a pole.
Mesh sheet(uint32_t cellsU, uint32_t cellsV, const std::function<glm::vec3(glm::vec2)>& positionAt) {
    Mesh mesh;
    for (uint32_t v = 0; v <= cellsV; ++v) {
        for (uint32_t u = 0; u <= cellsU; ++u) {
            const glm::vec2 uv = glm::vec2(u, v) / glm::vec2(cellsU, cellsV);
            mesh.positions.push_back(positionAt(uv));
            mesh.uvs[0].push_back(uv);
        }
    }
    const auto addTriangle = [&mesh](uint32_t a, uint32_t b, uint32_t c) {
        const std::vector<glm::vec3>& at = mesh.positions;
        if (at[a] != at[b] && at[b] != at[c] && at[c] != at[a]) mesh.indices.insert(mesh.indices.end(), {a, b, c});
    };
    for (uint32_t v = 0; v < cellsV; ++v) {
        for (uint32_t u = 0; u < cellsU; ++u) {
            const uint32_t low = v * (cellsU + 1) + u;
            const uint32_t high = low + cellsU + 1;
            addTriangle(low, low + 1, high + 1);
            addTriangle(low, high + 1, high);
        }
    }
    return mesh;
}

Mesh disc(const glm::vec3& center, const glm::vec3& axis, float radius, uint32_t sides, bool facesAlongAxis) {
    Mesh mesh = sheet(sides, 1, [&](glm::vec2 uv) {
        return center + around(axis, uv.x) * radius * (facesAlongAxis ? 1 - uv.y : uv.y);
    });
    mesh.normals.assign(mesh.positions.size(), facesAlongAxis ? axis : -axis);
    return mesh;
}

}  // namespace

Mesh quadMesh(const glm::vec3& corner, const glm::vec3& edgeU, const glm::vec3& edgeV) {
    Mesh mesh;
    mesh.positions = {corner, corner + edgeU, corner + edgeU + edgeV, corner + edgeV};
    mesh.normals.assign(4, glm::normalize(glm::cross(edgeU, edgeV)));
    mesh.uvs[0] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    mesh.indices = {0, 1, 2, 0, 2, 3};
    return mesh;
}

Mesh planeMesh(float sideMeters, float heightMeters) {
    return quadMesh({-sideMeters / 2, heightMeters, sideMeters / 2}, {sideMeters, 0, 0}, {0, 0, -sideMeters});
}

Mesh triangleMesh(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
    Mesh mesh;
    mesh.positions = {a, b, c};
    mesh.normals.assign(3, glm::normalize(glm::cross(b - a, c - a)));
    mesh.uvs[0] = {{0, 0}, {1, 0}, {0, 1}};
    mesh.indices = {0, 1, 2};
    return mesh;
}

Mesh boxMesh(const glm::vec3& min, const glm::vec3& max) {
    static const Mesh kUnitCube = [] {
        const glm::mat3 axes(1);
        Mesh cube;
        for (int axis = 0; axis < 3; ++axis) {
            append(cube, quadMesh(axes[axis], axes[(axis + 1) % 3], axes[(axis + 2) % 3]));
            append(cube, quadMesh(glm::vec3(0), axes[(axis + 2) % 3], axes[(axis + 1) % 3]));
        }
        return cube;
    }();
    Mesh mesh = kUnitCube;
    // Choosing corners, with no arithmetic, keeps the edges watertight.
    for (glm::vec3& position : mesh.positions) position = glm::mix(min, max, glm::greaterThan(position, glm::vec3(0)));
    return mesh;
}

Mesh gridMesh(uint32_t cellsU, uint32_t cellsV, const std::function<glm::vec3(glm::vec2)>& positionAt) {
    Mesh mesh = sheet(cellsU, cellsV, positionAt);
    mesh.normals.assign(mesh.positions.size(), glm::vec3(0));
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const uint32_t* corners = &mesh.indices[first];
        const glm::vec3 origin = mesh.positions[corners[0]];
        const glm::vec3 area = glm::cross(mesh.positions[corners[1]] - origin, mesh.positions[corners[2]] - origin);
        for (int corner = 0; corner < 3; ++corner) mesh.normals[corners[corner]] += area;
    }
    for (glm::vec3& normal : mesh.normals) {
        normal = glm::length(normal) > 0 ? glm::normalize(normal) : glm::vec3(0, 1, 0);
    }
    return mesh;
}

Mesh heightFieldMesh(float sideMeters, uint32_t cells, const std::function<float(float, float)>& heightAt) {
    return gridMesh(cells, cells, [&](glm::vec2 uv) {
        const float x = (uv.x - 0.5F) * sideMeters;
        const float z = (0.5F - uv.y) * sideMeters;
        return glm::vec3(x, heightAt(x, z), z);
    });
}

Mesh tubeMesh(const glm::vec3& from, const glm::vec3& to, float fromRadius, float toRadius, uint32_t sides) {
    const glm::vec3 axis = glm::normalize(to - from);
    Mesh mesh = sheet(sides, 1, [&](glm::vec2 uv) {
        return uv.y == 0 ? from + around(axis, uv.x) * fromRadius : to + around(axis, uv.x) * toRadius;
    });
    const float taper = (fromRadius - toRadius) / glm::distance(from, to);
    for (const glm::vec2 uv : mesh.uvs[0]) mesh.normals.push_back(glm::normalize(around(axis, uv.x) + axis * taper));
    return mesh;
}

Mesh cylinderMesh(const glm::vec3& from, const glm::vec3& to, float fromRadius, float toRadius, uint32_t sides) {
    Mesh mesh = tubeMesh(from, to, fromRadius, toRadius, sides);
    const glm::vec3 axis = glm::normalize(to - from);
    if (fromRadius > 0) append(mesh, disc(from, axis, fromRadius, sides, false));
    if (toRadius > 0) append(mesh, disc(to, axis, toRadius, sides, true));
    return mesh;
}

Mesh sphereMesh(const glm::vec3& center, float radius, uint32_t sides) {
    const glm::vec3 up(0, 1, 0);
    Mesh mesh = sheet(sides, std::max(sides / 2, 2U), [&](glm::vec2 uv) {
        const float ringRadius = std::sin(glm::pi<float>() * glm::fract(uv.y));
        return around(up, uv.x) * ringRadius - up * std::cos(glm::pi<float>() * uv.y);
    });
    mesh.normals = mesh.positions;
    for (glm::vec3& position : mesh.positions) position = center + position * radius;
    return mesh;
}

void append(Mesh& mesh, const Mesh& part, const glm::mat4& meshFromPart) {
    const auto firstVertex = static_cast<uint32_t>(mesh.positions.size());
    const glm::mat3 linear(meshFromPart);
    const glm::mat3 forNormals = glm::transpose(glm::inverse(linear));
    for (const glm::vec3& position : part.positions) mesh.positions.emplace_back(meshFromPart * glm::vec4(position, 1));
    for (const glm::vec3& normal : part.normals) mesh.normals.push_back(glm::normalize(forNormals * normal));
    extend(mesh.uvs[0], part.uvs[0]);
    if (!mesh.colors.empty() || !part.colors.empty()) {
        mesh.colors.resize(firstVertex, glm::vec4(1));
        extend(mesh.colors, part.colors);
        mesh.colors.resize(mesh.positions.size(), glm::vec4(1));
    }
    mesh.jointsPerVertex = part.jointsPerVertex;
    extend(mesh.joints, part.joints);
    extend(mesh.weights, part.weights);

    const size_t second = glm::determinant(linear) < 0 ? 2 : 1;
    for (size_t first = 0; first < part.indices.size(); first += 3) {
        for (const size_t corner : {size_t{0}, second, 3 - second}) {
            mesh.indices.push_back(firstVertex + part.indices[first + corner]);
        }
    }
}

Material matte(const glm::vec3& color) { return {.baseColor = {color, 1}, .metallic = 0, .roughness = 0.9F}; }

glm::dmat4 placedAt(const glm::dvec3& position, double yawDegrees, const glm::dvec3& scale) {
    const glm::dmat4 moved = glm::translate(glm::dmat4(1), position);
    return glm::scale(glm::rotate(moved, glm::radians(yawDegrees), glm::dvec3(0, 1, 0)), scale);
}

uint32_t addImage(Scene& scene, Image image) { return push(scene.images, std::move(image)); }

uint32_t addMaterial(Scene& scene, Material material) { return push(scene.materials, std::move(material)); }

uint32_t addNode(Scene& scene, Node node) { return push(scene.nodes, std::move(node)); }

uint32_t addMesh(Scene& scene, Mesh mesh, uint32_t material) {
    mesh.material = material == kNone ? addMaterial(scene) : material;
    return push(scene.meshes, std::move(mesh));
}

uint32_t addInstance(Scene& scene, uint32_t mesh, const glm::dmat4& worldFromMesh) {
    return push(scene.instances, {.mesh = mesh, .nodeFromMesh = worldFromMesh});
}

uint32_t addObject(Scene& scene, Mesh mesh, const glm::dmat4& worldFromMesh, uint32_t material) {
    return addInstance(scene, addMesh(scene, std::move(mesh), material), worldFromMesh);
}

}  // namespace sunfit::scene
