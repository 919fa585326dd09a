// The bytes behind a glTF file's URIs and buffer views.
#pragma once

#include <mutex>

#include "scene/gltf/document.h"
#include "scene/input_limits.h"

namespace sunfit::scene::gltf {

/// `length` bytes from `offset`; fails if they are not all there.
Bytes slice(Bytes bytes, uint64_t offset, uint64_t length);

/// The file name in a URI; empty for a data URI.
std::string describeUri(const std::string& uri);

/// Reads and decompresses each buffer when it is first needed. Threads may share it.
class Buffers {
public:
    explicit Buffers(const Document& document);

    const tinygltf::Model& model() const { return document_.model; }

    /// Valid for as long as this object lives.
    Bytes view(int index);

    /// A data URI, or a regular file named relative to the glTF file.
    std::vector<uint8_t> readUri(const std::string& uri);

private:
    struct Cached {
        std::mutex mutex;
        std::optional<std::vector<uint8_t>> bytes;

        template <typename Read>
        Bytes get(const Read& read) {
            const std::scoped_lock lock(mutex);
            if (!bytes) bytes = read();
            return *bytes;
        }
    };

    Bytes buffer(int index);
    std::vector<uint8_t> decompress(const tinygltf::Value& meshopt);

    const Document& document_;
    std::vector<Cached> buffers_;
    std::vector<Cached> decompressedViews_;
    Budget bytesHeld_{kBufferBytes};
};

}  // namespace sunfit::scene::gltf
