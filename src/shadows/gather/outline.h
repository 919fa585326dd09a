// What the CPU knows of a shape, on an API whose GPU cannot bound or cull it.
#pragma once

#include "src/shadows/casters/geometry.h"
#include "src/shadows/volume.h"

namespace sunfit::shadows {

/// The box around `box` after the affine map with these three rows.
Box transformed(const Box& box, const glsl::vec4* rows);

struct Outline {
    /// Neighbouring triangles that are culled as one.
    struct Chunk {
        Box box;
        uint32_t firstIndex = 0;
        uint32_t indexCount = 0;
    };

    std::weak_ptr<const Span> span;  ///< Of its positions.
    Box box;
    uint32_t indexCount = 0;
    std::vector<Chunk> chunks;  ///< None where it is culled whole.
    glsl::AlphaTest alphaTest{};

    // Of a rigged mesh at rest.
    std::vector<Box> morphOffsets;
    std::array<double, 2> weightSums{1, 1};  ///< The least and the greatest of any vertex.
};

/// `words` are those of the mesh's span.
Outline restOutline(const Mesh& mesh, std::span<const uint32_t> words);

/// These two are for an instance's own copy of the vertices. A pose's box is not the tightest.
Outline posedOutline(const Outline& rest, const PendingGeometry::Pose& pose);
Outline deformedOutline(const Outline& rest, const Shape& shape, std::span<const uint32_t> positions);

}  // namespace sunfit::shadows
