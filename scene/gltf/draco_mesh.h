// KHR_draco_mesh_compression.
#pragma once

#include <memory>

#include "scene/gltf/accessors.h"

namespace draco {
class Mesh;
}

namespace sunfit::scene::gltf {

class DracoMesh {
public:
    /// Refuses, before decoding it, data that claims more than `mostElements` vertices or triangles.
    DracoMesh(Bytes compressed, uint64_t mostElements);
    ~DracoMesh();

    size_t vertexCount() const;
    std::vector<uint32_t> triangleIndices() const;
    /// The attribute with Draco's `id`, which must have `components` a vertex.
    std::vector<float> readFloats(int id, size_t components, bool normalized, Selection selection) const;

private:
    std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace sunfit::scene::gltf
