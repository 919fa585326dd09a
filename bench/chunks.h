// Caster meshes as a careful engine prepares them: welded, in compact chunks, ordered for the vertex caches.
#pragma once

#include "renderer/model.h"

namespace sunfit::bench {

inline constexpr uint32_t kMaxChunkTriangles = 16'384;

struct Chunk {
    uint32_t firstIndex = 0;
    uint32_t indexCount = 0;
    scene::Box bounds;  ///< In the part's space, at rest.
};

struct ChunkedMesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> uvAlphas;  ///< Of a cut-out; otherwise empty.
    std::vector<uint32_t> indices;
    /// They follow each other in `indices`, and neighbours in the list tend to be neighbours in space.
    std::vector<Chunk> chunks;
};

/// A part that deforms keeps the order of its vertices, which is that of its posed positions.
ChunkedMesh chunkedMeshOf(const renderer::Part& part);

/// One for each part, made on all cores; empty where it does not cast.
std::vector<ChunkedMesh> chunkedMeshesOf(const renderer::Model& model);

/// Opaque parts first, so that their depth spares cut-outs the alpha test.
std::vector<uint32_t> castingParts(const renderer::Model& model);

}  // namespace sunfit::bench
