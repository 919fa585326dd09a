#include "scene/gltf/primitives.h"

#include <algorithm>
#include <numeric>

#include "scene/gltf/draco_mesh.h"

namespace sunfit::scene::gltf {
namespace {

using Attributes = std::map<std::string, int>;

size_t declaredCount(const tinygltf::Model& model, const Attributes& attributes, const std::string& name) {
    const auto found = attributes.find(name);
    return found == attributes.end() ? 0 : model.accessors[found->second].count;
}

const tinygltf::Value& dracoExtension(const tinygltf::Primitive& primitive) {
    return member(primitive.extensions, "KHR_draco_mesh_compression");
}

std::vector<uint32_t> asTriangleList(std::vector<uint32_t> indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        indices.resize(indices.size() / 3 * 3);
        return indices;
    }
    if (mode != TINYGLTF_MODE_TRIANGLE_STRIP && mode != TINYGLTF_MODE_TRIANGLE_FAN) fail("mode {} is unknown", mode);
    std::vector<uint32_t> list;
    for (size_t i = 0; i + 2 < indices.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            list.insert(list.end(), {indices[i + 1], indices[i + 2], indices[0]});
        } else {
            list.insert(list.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
        }
    }
    return list;
}

/// A primitive's vertices, from Draco data or from accessors.
class VertexSource {
public:
    VertexSource(Buffers& buffers, const tinygltf::Primitive& primitive)
        : buffers_(buffers),
          primitive_(primitive),
          count_(declaredCount(buffers.model(), primitive.attributes, "POSITION")) {
        const tinygltf::Value& extension = dracoExtension(primitive);
        if (!extension.IsObject()) return;
        // Compression splits and merges vertices, and some exporters keep the counts from before it.
        const uint64_t mostElements =
            2 * (count_ + declaredCount(buffers.model(), primitive.attributes, kIndicesAttribute));
        draco_.emplace(buffers.view(member(extension, "bufferView").GetNumberAsInt()), mostElements);
        count_ = draco_->vertexCount();
    }

    std::vector<uint32_t> readTriangles() {
        std::vector<uint32_t> indices =
            draco_ ? draco_->triangleIndices() : asTriangleList(readStoredIndices(), primitive_.mode);
        for (const uint32_t index : indices) {
            if (index >= count_) fail("vertex index {} is out of range for {} vertices", index, count_);
        }
        if (indices.size() < count_) selectUsedVertices(indices);
        return indices;
    }

    bool has(const std::string& name) const { return primitive_.attributes.contains(name); }

    size_t components(const std::string& name) const {
        return componentCount(buffers_.model().accessors[primitive_.attributes.at(name)]);
    }

    /// Empty if the primitive lacks the attribute.
    template <typename Vector>
    std::vector<Vector> read(const std::string& name) const {
        const int dracoId = integerOr(member(member(dracoExtension(primitive_), "attributes"), name), -1);
        if (dracoId < 0 || !has(name)) return readStored<Vector>(primitive_.attributes, name);
        const bool normalized = buffers_.model().accessors[primitive_.attributes.at(name)].normalized;
        return withContext(name, [&] {
            return asVectors<Vector>(draco_->readFloats(dracoId, Vector::length(), normalized, selection_));
        });
    }

    template <typename Vector>
    std::vector<Vector> readStored(const Attributes& attributes, const std::string& name) const {
        if (!attributes.contains(name)) return {};
        const size_t count = declaredCount(buffers_.model(), attributes, name);
        if (count != count_) fail("{} has {} elements, but there are {} vertices", name, count, count_);
        return withContext(name, [&] { return readVectors<Vector>(buffers_, attributes.at(name), selection_); });
    }

private:
    std::vector<uint32_t> readStoredIndices() const {
        if (has(kIndicesAttribute)) return readIndices(buffers_, primitive_.attributes.at(kIndicesAttribute));
        // Reading one position proves the count against the data before anything of that size is allocated.
        const uint32_t first = 0;
        if (count_ > 0) readFloats(buffers_, primitive_.attributes.at("POSITION"), 3, {&first, 1});
        std::vector<uint32_t> indices(count_);
        std::iota(indices.begin(), indices.end(), 0);
        return indices;
    }

    /// Thousands of primitives may share one large vertex array; each keeps only its own part.
    void selectUsedVertices(std::vector<uint32_t>& indices) {
        selection_ = indices;
        std::sort(selection_.begin(), selection_.end());
        selection_.erase(std::unique(selection_.begin(), selection_.end()), selection_.end());
        for (uint32_t& index : indices) {
            index = std::lower_bound(selection_.begin(), selection_.end(), index) - selection_.begin();
        }
    }

    Buffers& buffers_;
    const tinygltf::Primitive& primitive_;
    size_t count_;
    std::optional<DracoMesh> draco_;
    std::vector<uint32_t> selection_;
};

std::vector<glm::vec4> readColors(const VertexSource& source) {
    if (!source.has("COLOR_0") || source.components("COLOR_0") != 3) return source.read<glm::vec4>("COLOR_0");
    std::vector<glm::vec4> colors;
    for (const glm::vec3& rgb : source.read<glm::vec3>("COLOR_0")) colors.emplace_back(rgb, 1);
    return colors;
}

/// A vertex that no joint pulls follows its first. Unused slots name joint 0, whatever the exporter left in them.
void normalizeInfluences(std::span<uint16_t> joints, std::span<float> weights) {
    double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (sum == 0) sum = weights[0] = 1;
    for (size_t i = 0; i < weights.size(); ++i) {
        weights[i] = static_cast<float>(weights[i] / sum);
        if (weights[i] == 0) joints[i] = 0;
    }
}

void readInfluences(const VertexSource& source, Mesh& mesh) {
    size_t sets = 0;
    while (source.has(fmt::format("JOINTS_{}", sets))) ++sets;
    requireWithin(kJointsPerVertex, 4 * sets);
    mesh.jointsPerVertex = 4 * sets;
    mesh.joints.resize(mesh.positions.size() * mesh.jointsPerVertex);
    mesh.weights.resize(mesh.joints.size());
    for (size_t set = 0; set < sets; ++set) {
        const auto joints = source.read<glm::vec4>(fmt::format("JOINTS_{}", set));
        const auto weights = source.read<glm::vec4>(fmt::format("WEIGHTS_{}", set));
        if (weights.empty()) fail("JOINTS_{0} has no WEIGHTS_{0}", set);
        for (size_t vertex = 0; vertex < joints.size(); ++vertex) {
            for (int i = 0; i < 4; ++i) {
                const float joint = joints[vertex][i];
                if (joint < 0 || joint > std::numeric_limits<uint16_t>::max())
                    fail("joint index {} is out of range", joint);
                if (weights[vertex][i] < 0) fail("joint weight {} is negative", weights[vertex][i]);
                const size_t slot = vertex * mesh.jointsPerVertex + 4 * set + i;
                mesh.joints[slot] = static_cast<uint16_t>(joint);
                mesh.weights[slot] = weights[vertex][i];
            }
        }
    }
    for (size_t first = 0; first < mesh.joints.size(); first += mesh.jointsPerVertex) {
        normalizeInfluences({&mesh.joints[first], mesh.jointsPerVertex}, {&mesh.weights[first], mesh.jointsPerVertex});
    }
}

MorphTarget readMorphTarget(const VertexSource& source, const Attributes& attributes, const Mesh& mesh) {
    MorphTarget target{.positionOffsets = source.readStored<glm::vec3>(attributes, "POSITION")};
    target.positionOffsets.resize(mesh.positions.size(), glm::vec3(0));
    if (!mesh.normals.empty()) target.normalOffsets = source.readStored<glm::vec3>(attributes, "NORMAL");
    return target;
}

/// Each primitive reads all of an accessor's sparse values, however few of its vertices it uses.
void budgetSparseValues(const tinygltf::Model& model, const Attributes& attributes, Budget& geometryBytes) {
    for (const auto& [name, accessor] : attributes) {
        const auto& sparse = model.accessors[accessor].sparse;
        if (sparse.isSparse) geometryBytes.spend(sparse.count, sizeof(uint32_t));
    }
}

}  // namespace

bool isPointsOrLines(const tinygltf::Primitive& primitive) { return primitive.mode < TINYGLTF_MODE_TRIANGLES; }

void budgetPrimitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive, Budget& geometryBytes) {
    const Attributes& attributes = primitive.attributes;
    uint64_t vertices = declaredCount(model, attributes, "POSITION");
    uint64_t corners =
        attributes.contains(kIndicesAttribute) ? declaredCount(model, attributes, kIndicesAttribute) : vertices;
    if (primitive.mode != TINYGLTF_MODE_TRIANGLES) corners *= 3;
    if (!dracoExtension(primitive).IsObject()) vertices = std::min(vertices, corners);

    uint64_t floatsPerVertex = 0;
    for (const auto& [name, accessor] : attributes) {
        if (name != kIndicesAttribute) floatsPerVertex += componentCount(model.accessors[accessor]);
    }
    budgetSparseValues(model, attributes, geometryBytes);
    for (const Attributes& target : primitive.targets) {
        floatsPerVertex += target.contains("NORMAL") ? 6 : 3;
        budgetSparseValues(model, target, geometryBytes);
    }
    geometryBytes.spend(corners, sizeof(uint32_t));
    geometryBytes.spend(vertices, floatsPerVertex * sizeof(float));
}

std::optional<Mesh> readPrimitive(Buffers& buffers, const tinygltf::Primitive& primitive) {
    if (!primitive.attributes.contains("POSITION")) return {};
    VertexSource source(buffers, primitive);
    Mesh mesh{.indices = source.readTriangles()};
    if (mesh.indices.empty()) return {};
    mesh.positions = source.read<glm::vec3>("POSITION");
    mesh.normals = source.read<glm::vec3>("NORMAL");
    mesh.tangents = source.read<glm::vec4>("TANGENT");
    mesh.uvs = {source.read<glm::vec2>("TEXCOORD_0"), source.read<glm::vec2>("TEXCOORD_1")};
    mesh.colors = readColors(source);
    readInfluences(source, mesh);
    for (const Attributes& target : primitive.targets) {
        mesh.morphTargets.push_back(withContext("morph target", [&] { return readMorphTarget(source, target, mesh); }));
    }
    return mesh;
}

}  // namespace sunfit::scene::gltf
