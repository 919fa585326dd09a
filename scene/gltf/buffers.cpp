#include "scene/gltf/buffers.h"

#include <algorithm>
#include <charconv>

#include <meshoptimizer.h>

namespace sunfit::scene::gltf {
namespace {

bool isDataUri(const std::string& uri) { return uri.starts_with("data:"); }

std::vector<uint8_t> decodeDataUri(const std::string& uri) {
    // tinygltf knows only a few media types, and the type says nothing that the bytes do not.
    const size_t encoding = uri.find(";base64,");
    std::vector<uint8_t> bytes;
    std::string mediaType;
    if (encoding == std::string::npos ||
        !tinygltf::DecodeDataURI(&bytes, mediaType, "data:application/octet-stream" + uri.substr(encoding), 0, false)) {
        fail("not base64");
    }
    return bytes;
}

/// Decodes percent escapes. Unlike tinygltf's decoder, this keeps a `+`, which is a space only in web forms.
std::string pathFromUri(const std::string& uri) {
    std::string decoded;
    for (size_t i = 0; i < uri.size(); ++i) {
        const char* digits = &uri[i] + 1;
        uint8_t byte = 0;
        const bool escape =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += escape ? static_cast<char>(byte) : uri[i];
        if (escape) i += 2;
    }
    // Exporters on Windows write these, and browsers read them as slashes.
    std::replace(decoded.begin(), decoded.end(), '\\', '/');
    return decoded;
}

using MeshoptDecoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
using MeshoptFilter = void (*)(void*, size_t, size_t);

/// meshoptimizer asserts these conditions instead of reporting them.
MeshoptDecoder chooseDecoder(const std::string& mode, size_t count, size_t stride) {
    const bool indexStride = stride == 2 || stride == 4;
    if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) return meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES" && indexStride && count % 3 == 0) return meshopt_decodeIndexBuffer;
    if (mode == "INDICES" && indexStride) return meshopt_decodeIndexSequence;
    fail("meshopt mode \"{}\" cannot hold {} elements of {} bytes", mode, count, stride);
}

MeshoptFilter chooseFilter(const std::string& filter, size_t stride) {
    if (filter.empty() || filter == "NONE") return nullptr;
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return meshopt_decodeFilterOct;
    if (filter == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
    if (filter == "EXPONENTIAL" && stride % 4 == 0) return meshopt_decodeFilterExp;
    fail("meshopt filter \"{}\" cannot apply to elements of {} bytes", filter, stride);
}

}  // namespace

Bytes slice(Bytes bytes, uint64_t offset, uint64_t length) {
    if (offset > bytes.size() || length > bytes.size() - offset) {
        fail("needs {} bytes from byte {}, but the data ends at {}", length, offset, bytes.size());
    }
    return bytes.subspan(offset, length);
}

std::string describeUri(const std::string& uri) { return isDataUri(uri) ? "" : pathFromUri(uri); }

Buffers::Buffers(const Document& document)
    : document_(document), buffers_(document.buffers.size()), decompressedViews_(document.model.bufferViews.size()) {}

Bytes Buffers::view(int index) {
    const tinygltf::BufferView& view = model().bufferViews[index];
    return withContext(describe("buffer view", index, view.name), [&] {
        const tinygltf::Value& meshopt = member(view.extensions, "EXT_meshopt_compression");
        if (!meshopt.IsObject()) return slice(buffer(view.buffer), view.byteOffset, view.byteLength);
        return decompressedViews_[index].get([&] { return decompress(meshopt); });
    });
}

std::vector<uint8_t> Buffers::readUri(const std::string& uri) {
    if (!isDataUri(uri) && uri.find("://") != std::string::npos) fail("URLs are not fetched");
    std::vector<uint8_t> bytes = isDataUri(uri) ? decodeDataUri(uri) : readFile(document_.folder / pathFromUri(uri));
    bytesHeld_.spend(bytes.size());
    return bytes;
}

Bytes Buffers::buffer(int index) {
    const BufferSource& source = document_.buffers[index];
    return withContext(describe("buffer", index, describeUri(source.uri)), [&] {
        if (source.uri.empty() && (index != 0 || document_.binaryChunk.empty())) fail("has no uri and no binary chunk");
        const Bytes bytes = source.uri.empty() ? Bytes(document_.binaryChunk)
                                               : buffers_[index].get([&] { return readUri(source.uri); });
        if (bytes.size() < source.byteLength)
            fail("truncated: it has {} of its {} bytes", bytes.size(), source.byteLength);
        return bytes.first(source.byteLength);
    });
}

std::vector<uint8_t> Buffers::decompress(const tinygltf::Value& meshopt) {
    const auto integer = [&](const char* key) { return integerOr(member(meshopt, key), 0); };
    const Bytes compressed = slice(buffer(integer("buffer")), integer("byteOffset"), integer("byteLength"));
    const size_t count = integer("count");
    const size_t stride = integer("byteStride");
    const MeshoptDecoder decode = chooseDecoder(member(meshopt, "mode").Get<std::string>(), count, stride);
    const MeshoptFilter filter = chooseFilter(member(meshopt, "filter").Get<std::string>(), stride);

    // The format spends at least two bits on sixteen bytes, so a false count is caught before it is allocated.
    constexpr uint64_t kBestRatio = 64;
    if (count == 0 || uint64_t{count} * stride > compressed.size() * kBestRatio) {
        fail("{} bytes of meshopt data cannot hold {} elements", compressed.size(), count);
    }
    bytesHeld_.spend(count, stride);
    if (count > SIZE_MAX / stride) throw std::bad_alloc();
    std::vector<uint8_t> bytes(count * stride);
    if (decode(bytes.data(), count, stride, compressed.data(), compressed.size()) != 0)
        fail("the meshopt data is damaged");
    if (filter != nullptr) filter(bytes.data(), count, stride);
    return bytes;
}

}  // namespace sunfit::scene::gltf
