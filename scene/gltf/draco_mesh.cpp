#include "scene/gltf/draco_mesh.h"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

namespace sunfit::scene::gltf {
namespace {

/// Draco allocates whatever its data claims. Both of its methods start with the numbers of vertices and triangles.
template <typename Decoder>
class BoundedDecoder : public Decoder {
public:
    explicit BoundedDecoder(uint64_t mostElements) : mostElements_(mostElements) {}

protected:
    bool DecodeConnectivity() override {  // NOLINT(readability-identifier-naming)
        draco::DecoderBuffer ahead = *this->buffer();
        for (int i = 0; i < 2; ++i) {
            uint32_t count = 0;
            if (!draco::DecodeVarint(&count, &ahead)) return false;
            if (count > mostElements_) fail("the Draco data claims {} elements, far more than its accessors", count);
        }
        return Decoder::DecodeConnectivity();
    }

private:
    uint64_t mostElements_;
};

std::unique_ptr<draco::MeshDecoder> chooseDecoder(draco::DecoderBuffer buffer, uint64_t mostElements) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) fail("the Draco data has no header");
    if (header.version_major != 2 || header.version_minor != 2) {
        fail("Draco bitstream {}.{} is not the 2.2 that glTF uses", header.version_major, header.version_minor);
    }
    if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
        return std::make_unique<BoundedDecoder<draco::MeshEdgebreakerDecoder>>(mostElements);
    }
    return std::make_unique<BoundedDecoder<draco::MeshSequentialDecoder>>(mostElements);
}

int componentTypeOf(draco::DataType type) {
    // Both enumerations run from the signed byte to the unsigned 32-bit integer in the same order.
    if (type >= draco::DT_INT8 && type <= draco::DT_UINT32)
        return TINYGLTF_COMPONENT_TYPE_BYTE + (type - draco::DT_INT8);
    if (type != draco::DT_FLOAT32) fail("Draco data type {} is not one of glTF's", static_cast<int>(type));
    return TINYGLTF_COMPONENT_TYPE_FLOAT;
}

}  // namespace

DracoMesh::DracoMesh(Bytes compressed, uint64_t mostElements) : mesh_(std::make_unique<draco::Mesh>()) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(compressed.data()), compressed.size());
    const draco::Status status = chooseDecoder(buffer, mostElements)->Decode({}, &buffer, mesh_.get());
    if (!status.ok()) fail("the Draco data is damaged: {}", status.error_msg_string());
}

DracoMesh::~DracoMesh() = default;

size_t DracoMesh::vertexCount() const { return mesh_->num_points(); }

std::vector<uint32_t> DracoMesh::triangleIndices() const {
    std::vector<uint32_t> indices;
    indices.reserve(size_t{3} * mesh_->num_faces());
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh_->face(face)) indices.push_back(corner.value());
    }
    return indices;
}

std::vector<float> DracoMesh::readFloats(int id, size_t components, bool normalized, Selection selection) const {
    const draco::PointAttribute* attribute = mesh_->GetAttributeByUniqueId(id);
    if (attribute == nullptr || attribute->num_components() != components || attribute->buffer() == nullptr) {
        fail("the Draco data has no attribute {} with {} components", id, components);
    }
    // Vertices may share a value, so each names its own.
    std::vector<uint32_t> values(selection.empty() ? vertexCount() : selection.size());
    const auto strideBytes = static_cast<size_t>(attribute->byte_stride());
    const Bytes bytes =
        slice({attribute->buffer()->data(), attribute->buffer()->data_size()}, 0, attribute->size() * strideBytes);
    for (uint32_t i = 0; i < values.size(); ++i) {
        values[i] = attribute->mapped_index(draco::PointIndex(selection.empty() ? i : selection[i])).value();
        if (values[i] >= attribute->size()) fail("the Draco data is damaged: a vertex has no value");
    }
    return gltf::readFloats(
        {bytes, attribute->size(), strideBytes, componentTypeOf(attribute->data_type()), components, normalized},
        values);
}

}  // namespace sunfit::scene::gltf
