#include "scene/gltf/document.h"

#include <cstring>

#include <nlohmann/json.hpp>

#include "scene/gltf/schema.h"
#include "scene/input.h"

namespace sunfit::scene::gltf {
namespace {

struct Chunks {
    Bytes json;
    Bytes binary;
};

bool hasTag(Bytes bytes, size_t offset, const char (&tag)[5]) {
    return bytes.size() >= offset + 4 && std::memcmp(&bytes[offset], tag, 4) == 0;
}

uint32_t wordAt(Bytes bytes, size_t offset) {
    if (bytes.size() < offset + 4) fail("the file is truncated inside a header");
    uint32_t word = 0;
    std::memcpy(&word, &bytes[offset], 4);
    return word;
}

/// The JSON has to be checked before tinygltf sees it, so the container is opened here.
Chunks splitChunks(Bytes file) {
    if (!hasTag(file, 0, "glTF")) return {.json = file};
    if (wordAt(file, 4) != 2) fail("binary glTF version {} is not supported", wordAt(file, 4));
    const size_t length = wordAt(file, 8);
    if (length > file.size()) fail("the file is truncated: it has {} of its {} bytes", file.size(), length);
    if (!hasTag(file, 16, "JSON")) fail("the first chunk is not JSON");

    const auto chunkAt = [&](size_t offset) {
        const size_t chunkLength = wordAt(file, offset);
        if (offset + 8 + chunkLength > length) fail("the chunk at byte {} runs past the end of the file", offset);
        return file.subspan(offset + 8, chunkLength);
    };
    const Bytes json = chunkAt(12);
    const size_t second = 20 + json.size();
    return {json, hasTag(file, second + 4, "BIN\0") ? chunkAt(second) : Bytes()};
}

std::string takeUri(Json& source) {
    return source.contains("uri") ? std::move(source["uri"].get_ref<std::string&>()) : "";
}

/// tinygltf would read every buffer and image at once, and refuses WebP and meshopt's buffers that hold no data.
void takeSources(Json& root, Document& document) {
    for (Json& buffer : root["buffers"]) document.buffers.push_back({takeUri(buffer), buffer["byteLength"]});
    for (Json& image : root["images"]) {
        document.images.push_back({image.value("name", ""), takeUri(image), image.value("bufferView", -1)});
    }
    root.erase("buffers");
    root.erase("images");
}

/// tinygltf refuses indices without a buffer view, as Draco's and sparse ones are, but accepts such an attribute.
void moveIndicesToAttributes(Json& root) {
    for (Json& mesh : root["meshes"]) {
        for (Json& primitive : mesh["primitives"]) {
            primitive["attributes"].erase(kIndicesAttribute);
            if (primitive.contains("indices")) primitive["attributes"][kIndicesAttribute] = primitive["indices"];
            primitive.erase("indices");
        }
    }
}

}  // namespace

Document readDocument(const std::filesystem::path& path) {
    Document document{.folder = path.parent_path()};
    std::string text;
    {
        const std::vector<uint8_t> file = readFile(path);
        const Chunks chunks = splitChunks(file);
        Json root = parseJson(chunks.json);
        checkSchema(root);
        takeSources(root, document);
        moveIndicesToAttributes(root);
        text = root.dump();
        document.binaryChunk.assign(chunks.binary.begin(), chunks.binary.end());
    }
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&document.model, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), "")) {
        fail("not valid glTF: {}", error);
    }
    return document;
}

const tinygltf::Value& member(const tinygltf::ExtensionMap& object, const std::string& key) {
    static const tinygltf::Value kAbsent;
    const auto found = object.find(key);
    return found == object.end() ? kAbsent : found->second;
}

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key) {
    return member(object.Get<tinygltf::Value::Object>(), key);
}

std::string describe(std::string_view kind, size_t index, const std::string& name) {
    return name.empty() ? fmt::format("{} {}", kind, index) : fmt::format("{} {} \"{}\"", kind, index, name);
}

}  // namespace sunfit::scene::gltf
