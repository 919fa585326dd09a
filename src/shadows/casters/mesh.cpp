#include "src/shadows/casters/mesh.h"

#include <bit>
#include <numeric>

#include "src/shadows/casters/clusters.h"
#include "src/shadows/math.h"
#include "src/shadows/misuse.h"

namespace sunfit::shadows {
namespace {

[[noreturn]] void failAsTooLarge(uint32_t maxWords) {
    fail(SUNFIT_LIMIT_EXCEEDED, "the mesh needs more than the ", uint64_t{maxWords} * 4,
         " bytes that this device's largest buffer holds; split it");
}

}  // namespace

PackedMesh::PackedMesh(const sunfit_mesh_desc& desc, uint32_t maxWords)
    : layout{.vertexCount = desc.vertex_count,
             .triangleCount = desc.triangle_count,
             .jointCount = desc.rig.joint_count,
             .jointsPerVertex = desc.rig.joint_count > 0 ? desc.rig.joints_per_vertex : 0,
             .morphCount = desc.rig.morph_target_count,
             .hostDeforms = desc.host_deforms},
      maxWords_(maxWords) {
    require(desc.vertex_count > 0 && desc.triangle_count > 0, "vertex_count and triangle_count must be above zero");
    require(desc.alpha.cutoff >= 0, "alpha.cutoff is ", desc.alpha.cutoff, "; it cannot be negative");
    if (std::max(desc.vertex_count, desc.triangle_count) > maxWords / 3) failAsTooLarge(maxWords);
    packGeometry(desc);
    if (desc.alpha.cutoff > 0) packAlphaTest(desc.alpha);
    if (layout.rigged() && desc.rig.normals != nullptr)
        layout.normals = append(desc.rig.normals, uint64_t{3} * desc.vertex_count);
    if (layout.jointCount > 0) packSkin(desc.rig);
    if (layout.morphCount > 0) packMorphs(desc.rig);
}

uint32_t PackedMesh::reserve(uint64_t count) {
    if (count > maxWords_ - words.size()) failAsTooLarge(maxWords_);
    words.resize(words.size() + count);
    return static_cast<uint32_t>(words.size() - count);
}

template <typename Element>
uint32_t PackedMesh::append(const Element* elements, uint64_t count) {
    const uint32_t offset = reserve(count * sizeof(Element) / sizeof(uint32_t));
    std::memcpy(&words[offset], elements, count * sizeof(Element));
    return offset;
}

uint32_t PackedMesh::append(const Stream& stream) {
    if (!stream.present()) return glsl::kAbsent;
    if (stream.onCpu()) return append(stream.floats().data(), stream.words());
    reads.push_back(stream.bufferRead(reserve(stream.words()), layout.vertexCount));
    return reads.back().layout.destination;
}

void PackedMesh::packGeometry(const sunfit_mesh_desc& desc) {
    const Stream positions(desc.positions, Stream::Holds::Floats, desc.vertex_count, 3, "positions");
    const Stream indices(desc.indices, Stream::Holds::Indices, 3 * desc.triangle_count, 1, "indices");
    require(positions.present(), "a mesh needs positions");
    std::vector<uint32_t> corners;
    if (indices.onCpu()) corners = indices.indices(desc.vertex_count);
    if (!indices.present()) {
        require(indices.words() <= desc.vertex_count, "without indices, ", desc.triangle_count, " triangles need ",
                indices.words(), " vertices, not ", desc.vertex_count);
        corners.resize(indices.words());
        std::iota(corners.begin(), corners.end(), 0);
    }

    std::vector<glsl::Cluster> clusters;
    if (positions.onCpu() && !corners.empty()) {
        std::vector<float> coordinates = positions.floats();
        // Any other attribute ties the vertices to the host's order.
        clusters = compactClusters(coordinates, corners, desc.alpha.cutoff == 0 && !layout.deforms());
        layout.positions = append(coordinates.data(), coordinates.size());
    } else {
        clusters = clustersInOrder(desc.triangle_count);
        layout.positions = append(positions);
    }
    layout.indices = corners.empty() ? append(indices) : append(corners.data(), corners.size());
    reserve(glsl::kBoxWords);
    layout.clusters = append(clusters.data(), clusters.size());
    layout.clusterCount = static_cast<uint32_t>(clusters.size());
}

void PackedMesh::packAlphaTest(const sunfit_alpha_test& test) {
    requireEnum(test.wrap_u, SUNFIT_WRAP_MIRROR, "alpha.wrap_u");
    requireEnum(test.wrap_v, SUNFIT_WRAP_MIRROR, "alpha.wrap_v");
    require(allFinite(test.uv_transform, 6), "alpha.uv_transform is not finite");
    const Stream uvs(test.uvs, Stream::Holds::Floats, layout.vertexCount, 2, "alpha.uvs");
    require(test.image == 0 || uvs.present(), "alpha.image needs alpha.uvs");

    const float* columns = test.uv_transform;
    const bool transformed = std::any_of(columns, columns + 6, [](float value) { return value != 0; });
    alphaTest = {.uvAxisU = {transformed ? columns[0] : 1, columns[1]},
                 .uvAxisV = {columns[2], transformed ? columns[3] : 1},
                 .uvOffset = {columns[4], columns[5]},
                 .wrap = {static_cast<uint32_t>(test.wrap_u), static_cast<uint32_t>(test.wrap_v)},
                 .cutoff = test.cutoff,
                 .texels = glsl::kAbsent,
                 .uvs = test.image != 0 ? append(uvs) : glsl::kAbsent,
                 .alphas = append(Stream(test.alphas, Stream::Holds::Floats, layout.vertexCount, 1, "alpha.alphas"))};
    layout.alphaTest = reserve(sizeof(glsl::AlphaTest) / sizeof(uint32_t));
}

void PackedMesh::packSkin(const sunfit_rig& rig) {
    require(rig.joints_per_vertex > 0 && rig.joints != nullptr && rig.weights != nullptr,
            "a rig with joint_count needs joints_per_vertex, joints and weights");
    const uint64_t count = uint64_t{layout.vertexCount} * rig.joints_per_vertex;
    layout.influences = reserve(2 * count);
    require(allFinite(rig.weights, count), "rig.weights holds a number that is not finite");
    for (uint64_t i = 0; i < count; ++i) {
        // Exporters leave any joint beside a weight of zero.
        const uint32_t joint = rig.weights[i] != 0 ? rig.joints[i] : 0;
        require(joint < rig.joint_count, "rig.joints holds ", joint, ", but joint_count is ", rig.joint_count);
        words[layout.influences + 2 * i] = joint;
        words[layout.influences + 2 * i + 1] = std::bit_cast<uint32_t>(rig.weights[i]);
    }
}

void PackedMesh::packMorphs(const sunfit_rig& rig) {
    required(rig.morph_position_offsets, "rig.morph_position_offsets");
    const uint64_t count = uint64_t{3} * layout.vertexCount;
    layout.morphOffsets = static_cast<uint32_t>(words.size());
    for (uint32_t target = 0; target < layout.morphCount; ++target) {
        const float* offsets = &required(rig.morph_position_offsets[target], "an entry of rig.morph_position_offsets");
        require(allFinite(offsets, count), "morph target ", target, " holds a number that is not finite");
        append(offsets, count);
        if (layout.normals == glsl::kAbsent) continue;
        if (rig.morph_normal_offsets != nullptr && rig.morph_normal_offsets[target] != nullptr) {
            append(rig.morph_normal_offsets[target], count);
        } else {
            reserve(count);
        }
    }
}

}  // namespace sunfit::shadows
