// The host's arrays, checked.
#pragma once

#include <sunfit/sunfit.h>

#include <vector>

#include "src/shadows/layouts.h"

namespace sunfit::shadows {

/// A copy that the GPU makes from a buffer of the host's.
struct BufferRead {
    sunfit_buffer buffer = 0;
    uint64_t offsetBytes = 0;
    glsl::Import layout{};  ///< Without its offset.

    uint64_t bytes() const;
};

class Stream {
public:
    enum class Holds { Floats, Indices };

    /// Throws Misuse, which calls the stream `name`.
    Stream(const sunfit_stream& stream, Holds holds, uint32_t count, uint32_t components, const char* name);

    bool present() const { return onCpu() || stream_.buffer != 0; }
    bool onCpu() const { return stream_.data != nullptr; }
    uint64_t words() const { return uint64_t{count_} * components_; }

    /// From CPU memory, packed. These throw Misuse for a number that is not finite or an index past the vertices.
    std::vector<float> floats() const;
    std::vector<uint32_t> indices(uint32_t vertexCount) const;

    BufferRead bufferRead(uint32_t destination, uint32_t vertexCount = 0) const;

private:
    template <typename Stored, typename Packed>
    std::vector<Packed> packed() const;

    sunfit_stream stream_;
    uint32_t count_;
    uint32_t components_;
    const char* name_;
};

}  // namespace sunfit::shadows
