#include "src/shadows/casters/clusters.h"

#include <meshoptimizer.h>

#include <algorithm>

namespace sunfit::shadows {
namespace {

constexpr size_t kVertexBytes = 3 * sizeof(float);
// Nothing limits a cluster's vertices, so its triangles need share none.
constexpr size_t kClusterVertices = size_t{3} * glsl::kClusterTriangles;

}  // namespace

std::vector<glsl::Cluster> clustersInOrder(uint32_t triangleCount) {
    std::vector<glsl::Cluster> clusters;
    for (uint32_t first = 0; first < triangleCount; first += glsl::kClusterTriangles) {
        clusters.push_back(
            {.firstIndex = 3 * first, .triangleCount = std::min(triangleCount - first, glsl::kClusterTriangles)});
    }
    return clusters;
}

std::vector<glsl::Cluster> compactClusters(std::vector<float>& positions, std::vector<uint32_t>& indices, bool weld) {
    const size_t vertexCount = positions.size() / 3;
    if (weld) {
        meshopt_generateShadowIndexBuffer(indices.data(), indices.data(), indices.size(), positions.data(), vertexCount,
                                          kVertexBytes, kVertexBytes);
    }
    std::vector<meshopt_Meshlet> meshlets(
        meshopt_buildMeshletsBound(indices.size(), kClusterVertices, glsl::kClusterTriangles));
    std::vector<uint32_t> vertices(meshlets.size() * kClusterVertices);
    std::vector<uint8_t> corners(meshlets.size() * glsl::kClusterTriangles * 3);
    meshlets.resize(meshopt_buildMeshlets(meshlets.data(), vertices.data(), corners.data(), indices.data(),
                                          indices.size(), positions.data(), vertexCount, kVertexBytes, kClusterVertices,
                                          glsl::kClusterTriangles, 0));

    std::vector<glsl::Cluster> clusters;
    indices.clear();
    for (const meshopt_Meshlet& meshlet : meshlets) {
        clusters.push_back(
            {.firstIndex = static_cast<uint32_t>(indices.size()), .triangleCount = meshlet.triangle_count});
        for (uint32_t corner = 0; corner < 3 * meshlet.triangle_count; ++corner) {
            indices.push_back(vertices[meshlet.vertex_offset + corners[meshlet.triangle_offset + corner]]);
        }
    }
    if (weld) {
        positions.resize(3 * meshopt_optimizeVertexFetch(positions.data(), indices.data(), indices.size(),
                                                         positions.data(), vertexCount, kVertexBytes));
    }
    return clusters;
}

}  // namespace sunfit::shadows
