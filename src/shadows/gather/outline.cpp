#include "src/shadows/gather/outline.h"

#include <bit>
#include <cstring>

#include "src/gpu/gpu.h"

namespace sunfit::shadows {
namespace {

// Fewer would cost more in draws than they save in vertices.
constexpr uint32_t kChunkIndices = 3 * 2048;

Vector vectorAt(std::span<const uint32_t> words, size_t offset) {
    return {std::bit_cast<float>(words[offset]), std::bit_cast<float>(words[offset + 1]),
            std::bit_cast<float>(words[offset + 2])};
}

Box boxOfVertices(std::span<const uint32_t> words, uint32_t count) {
    Box box;
    for (size_t vertex = 0; vertex < count; ++vertex) box.grow(vectorAt(words, 3 * vertex));
    return box;
}

Box scaled(const Box& box, double factor) {
    Box result;
    result.grow(box.low * factor);
    result.grow(box.high * factor);
    return result;
}

std::array<double, 2> weightSumsOf(const MeshLayout& layout, std::span<const uint32_t> words) {
    std::array<double, 2> range{1, 1};
    for (size_t vertex = 0; vertex < layout.vertexCount; ++vertex) {
        double sum = 0;
        for (size_t i = vertex * layout.jointsPerVertex; i < (vertex + 1) * layout.jointsPerVertex; ++i)
            sum += std::bit_cast<float>(words[layout.influences + 2 * i + 1]);
        range = {std::min(range[0], sum), std::max(range[1], sum)};
    }
    return range;
}

Outline copyOutline(const Outline& rest, const Shape& shape, const Box& box) {
    return {.span = shape.copy, .box = box, .indexCount = rest.indexCount, .alphaTest = rest.alphaTest};
}

}  // namespace

Box transformed(const Box& box, const glsl::vec4* rows) {
    const auto middle = [&](size_t row) { return dot(toVector(rows[row]), box.center()) + rows[row][3]; };
    const auto reach = [&](size_t row) { return dot(magnitudes(toVector(rows[row])), box.halfSize()); };
    const Vector center{middle(0), middle(1), middle(2)};
    const Vector halfSize{reach(0), reach(1), reach(2)};
    return {center - halfSize, center + halfSize};
}

Outline restOutline(const Mesh& mesh, std::span<const uint32_t> words) {
    const MeshLayout& layout = mesh.layout;
    Outline outline{.span = mesh.span, .indexCount = 3 * layout.triangleCount};
    for (uint32_t first = 0; first < outline.indexCount; first += kChunkIndices) {
        Outline::Chunk chunk{.firstIndex = first, .indexCount = std::min(outline.indexCount - first, kChunkIndices)};
        for (const uint32_t vertex : words.subspan(layout.indices + first, chunk.indexCount))
            chunk.box.grow(vectorAt(words, layout.positions + size_t{3} * vertex));
        outline.box.grow(chunk.box);
        if (outline.indexCount > kChunkIndices) outline.chunks.push_back(chunk);
    }
    if (layout.alphaTest != glsl::kAbsent)
        std::memcpy(&outline.alphaTest, &words[layout.alphaTest], sizeof outline.alphaTest);

    const size_t targetWords = size_t{layout.normals != glsl::kAbsent ? 6U : 3U} * layout.vertexCount;
    for (size_t target = 0; target < layout.morphCount; ++target) {
        outline.morphOffsets.push_back(
            boxOfVertices(words.subspan(layout.morphOffsets + target * targetWords), layout.vertexCount));
    }
    if (layout.jointCount > 0) outline.weightSums = weightSumsOf(layout, words);
    return outline;
}

Outline posedOutline(const Outline& rest, const PendingGeometry::Pose& pose) {
    Box morphed = rest.box;
    for (const glsl::vec4& morph : pose.morphs) {
        const Box offsets = scaled(rest.morphOffsets[static_cast<size_t>(morph[0])], morph[1]);
        morphed = {morphed.low + offsets.low, morphed.high + offsets.high};
    }
    if (pose.jointRows.empty()) return copyOutline(rest, pose.shape, morphed);

    // A skinned vertex lies between the places to which its joints would take it.
    Box joints;
    for (size_t row = 0; row < pose.jointRows.size(); row += 3) joints.grow(transformed(morphed, &pose.jointRows[row]));
    Box skinned = scaled(joints, rest.weightSums[0]);
    skinned.grow(scaled(joints, rest.weightSums[1]));
    return copyOutline(rest, pose.shape, skinned);
}

Outline deformedOutline(const Outline& rest, const Shape& shape, std::span<const uint32_t> positions) {
    return copyOutline(rest, shape, boxOfVertices(positions, shape.mesh->layout.vertexCount));
}

}  // namespace sunfit::shadows
