#include "bench/chunks.h"

#include <algorithm>

#include <meshoptimizer.h>

#include "scene/gltf/parallel.h"

namespace sunfit::bench {
namespace {

struct Triangle {
    glm::vec3 center;
    std::array<uint32_t, 3> corners;
};

std::vector<glm::vec3> uvAlphasOf(const renderer::Part& part) {
    const scene::Mesh& mesh = *part.mesh;
    const std::vector<glm::vec2>& uvs = mesh.uvs[part.material->baseColorTexture.uvSet];
    std::vector<glm::vec3> uvAlphas(mesh.positions.size());
    for (size_t i = 0; i < uvAlphas.size(); ++i) {
        uvAlphas[i] = {uvs.empty() ? glm::vec2(0) : uvs[i], mesh.colors.empty() ? 1 : mesh.colors[i].a};
    }
    return uvAlphas;
}

void renumberVertices(ChunkedMesh& mesh, const std::vector<uint32_t>& newIndices, size_t count) {
    meshopt_remapIndexBuffer(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), newIndices.data());
    for (std::vector<glm::vec3>* values : {&mesh.positions, &mesh.uvAlphas}) {
        if (values->empty()) continue;
        meshopt_remapVertexBuffer(values->data(), values->data(), values->size(), sizeof(glm::vec3), newIndices.data());
        values->resize(count);
    }
}

void weld(ChunkedMesh& mesh) {
    const std::array streams = {meshopt_Stream{mesh.positions.data(), sizeof(glm::vec3), sizeof(glm::vec3)},
                                meshopt_Stream{mesh.uvAlphas.data(), sizeof(glm::vec3), sizeof(glm::vec3)}};
    std::vector<uint32_t> newIndices(mesh.positions.size());
    const size_t count =
        meshopt_generateVertexRemapMulti(newIndices.data(), mesh.indices.data(), mesh.indices.size(),
                                         mesh.positions.size(), streams.data(), mesh.uvAlphas.empty() ? 1 : 2);
    renumberVertices(mesh, newIndices, count);
}

void orderForFetch(ChunkedMesh& mesh) {
    std::vector<uint32_t> newIndices(mesh.positions.size());
    const size_t count = meshopt_optimizeVertexFetchRemap(newIndices.data(), mesh.indices.data(), mesh.indices.size(),
                                                          mesh.positions.size());
    renumberVertices(mesh, newIndices, count);
}

void appendChunk(ChunkedMesh& mesh, std::span<const Triangle> triangles) {
    Chunk chunk{static_cast<uint32_t>(mesh.indices.size()), static_cast<uint32_t>(triangles.size() * 3)};
    for (const Triangle& triangle : triangles) {
        for (const uint32_t corner : triangle.corners) {
            mesh.indices.push_back(corner);
            chunk.bounds.grow(mesh.positions[corner]);
        }
    }
    uint32_t* indices = &mesh.indices[chunk.firstIndex];
    meshopt_optimizeVertexCache(indices, indices, chunk.indexCount, mesh.positions.size());
    mesh.chunks.push_back(chunk);
}

/// Halves the triangles across their longest extent until each half is a chunk.
void appendChunks(ChunkedMesh& mesh, std::span<Triangle> triangles) {
    if (triangles.size() <= kMaxChunkTriangles) return appendChunk(mesh, triangles);
    scene::Box box;
    for (const Triangle& triangle : triangles) box.grow(triangle.center);
    const glm::dvec3 size = box.max - box.min;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    const size_t half = triangles.size() / 2;
    std::nth_element(triangles.begin(), triangles.begin() + static_cast<ptrdiff_t>(half), triangles.end(),
                     [axis](const Triangle& a, const Triangle& b) { return a.center[axis] < b.center[axis]; });
    appendChunks(mesh, triangles.first(half));
    appendChunks(mesh, triangles.subspan(half));
}

}  // namespace

ChunkedMesh chunkedMeshOf(const renderer::Part& part) {
    ChunkedMesh mesh{.positions = part.mesh->positions, .indices = part.mesh->indices};
    if (part.solidity == renderer::Solidity::CutOut) mesh.uvAlphas = uvAlphasOf(part);
    if (!part.deforms) weld(mesh);

    std::vector<Triangle> triangles(mesh.indices.size() / 3, {glm::vec3(0), {}});
    for (size_t i = 0; i < mesh.indices.size(); ++i) {
        triangles[i / 3].corners[i % 3] = mesh.indices[i];
        triangles[i / 3].center += mesh.positions[mesh.indices[i]] / 3.0F;
    }
    mesh.indices.clear();
    appendChunks(mesh, triangles);
    if (!part.deforms) orderForFetch(mesh);
    return mesh;
}

std::vector<ChunkedMesh> chunkedMeshesOf(const renderer::Model& model) {
    const std::vector<uint32_t> parts = castingParts(model);
    std::vector<ChunkedMesh> meshes(model.parts().size());
    scene::gltf::forEachInParallel(parts.size(),
                                   [&](size_t i) { meshes[parts[i]] = chunkedMeshOf(model.parts()[parts[i]]); });
    return meshes;
}

std::vector<uint32_t> castingParts(const renderer::Model& model) {
    std::vector<uint32_t> parts;
    for (const renderer::Solidity solidity : {renderer::Solidity::Whole, renderer::Solidity::CutOut}) {
        for (uint32_t part = 0; part < model.parts().size(); ++part) {
            if (model.parts()[part].solidity == solidity) parts.push_back(part);
        }
    }
    return parts;
}

}  // namespace sunfit::bench
