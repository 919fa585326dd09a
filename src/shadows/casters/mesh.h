// A mesh checked, clustered and packed into the words that its page will hold. Touches nothing shared.
#pragma once

#include "src/shadows/casters/stream.h"

namespace sunfit::shadows {

/// Offsets in words from the mesh's first; glsl::kAbsent for what it lacks.
struct MeshLayout {
    uint32_t vertexCount = 0;
    uint32_t triangleCount = 0;
    uint32_t clusterCount = 0;
    uint32_t jointCount = 0;
    uint32_t jointsPerVertex = 0;
    uint32_t morphCount = 0;
    bool hostDeforms = false;

    uint32_t positions = glsl::kAbsent;
    uint32_t indices = glsl::kAbsent;
    uint32_t clusters = glsl::kAbsent;
    uint32_t alphaTest = glsl::kAbsent;
    uint32_t normals = glsl::kAbsent;
    uint32_t influences = glsl::kAbsent;
    uint32_t morphOffsets = glsl::kAbsent;

    bool rigged() const { return jointCount > 0 || morphCount > 0; }
    bool deforms() const { return rigged() || hostDeforms; }
};

struct PackedMesh {
    /// Throws Misuse, also for a mesh of more than `maxWords`.
    PackedMesh(const sunfit_mesh_desc& desc, uint32_t maxWords);

    MeshLayout layout;
    std::vector<uint32_t> words;
    std::vector<BufferRead> reads;  ///< Parts of `words` that the GPU fills in.
    glsl::AlphaTest alphaTest{};    ///< Not yet in `words`: its offsets are the mesh's own, and it has no image.

private:
    uint32_t reserve(uint64_t count);
    template <typename Element>
    uint32_t append(const Element* elements, uint64_t count);
    uint32_t append(const Stream& stream);
    void packGeometry(const sunfit_mesh_desc& desc);
    void packAlphaTest(const sunfit_alpha_test& test);
    void packSkin(const sunfit_rig& rig);
    void packMorphs(const sunfit_rig& rig);

    uint32_t maxWords_;
};

}  // namespace sunfit::shadows
