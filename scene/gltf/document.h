// A parsed glTF file whose buffers and images are still unread.
#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include <tiny_gltf.h>

namespace sunfit::scene::gltf {

using Bytes = std::span<const uint8_t>;

/// The member of a primitive's `attributes` that holds its `indices`.
inline constexpr const char* kIndicesAttribute = "indices";

struct BufferSource {
    std::string uri;  ///< Empty: the binary chunk of a .glb file.
    uint64_t byteLength = 0;
};

struct ImageSource {
    std::string name;
    std::string uri;
    int bufferView = -1;
};

/// Holds to all that `checkSchema` promises.
struct Document {
    tinygltf::Model model;  ///< Without buffers and images.
    std::vector<BufferSource> buffers;
    std::vector<ImageSource> images;
    std::vector<uint8_t> binaryChunk;
    std::filesystem::path folder;
};

Document readDocument(const std::filesystem::path& path);

/// An extension's object, or a member of one; a null value where there is none.
const tinygltf::Value& member(const tinygltf::ExtensionMap& object, const std::string& key);
const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key);

inline double numberOr(const tinygltf::Value& value, double otherwise) {
    return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

inline int integerOr(const tinygltf::Value& value, int otherwise) {
    return value.IsInt() ? value.GetNumberAsInt() : otherwise;
}

/// An object as a message shows it: `mesh 3 "door"`.
std::string describe(std::string_view kind, size_t index, const std::string& name);

}  // namespace sunfit::scene::gltf
