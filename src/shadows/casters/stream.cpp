#include "src/shadows/casters/stream.h"

#include "src/gpu/gpu.h"
#include "src/shadows/math.h"
#include "src/shadows/misuse.h"

namespace sunfit::shadows {
namespace {

uint32_t componentBytes(uint32_t format) { return format <= SUNFIT_FORMAT_UINT32 ? 4 : 2; }

}  // namespace

uint64_t BufferRead::bytes() const {
    return uint64_t{layout.count - 1} * layout.strideBytes +
           uint64_t{layout.components} * componentBytes(layout.format);
}

Stream::Stream(const sunfit_stream& stream, Holds holds, uint32_t count, uint32_t components, const char* name)
    : stream_(stream), count_(count), components_(components), name_(name) {
    if (!present()) return;
    require(stream.data == nullptr || stream.buffer == 0, name, " has both data and a buffer");
    requireEnum(stream.format, SUNFIT_FORMAT_UNORM16, (std::string(name) + ".format").c_str());
    if (stream.format == SUNFIT_FORMAT_DEFAULT)
        stream_.format = holds == Holds::Floats ? SUNFIT_FORMAT_FLOAT32 : SUNFIT_FORMAT_UINT32;
    const bool integers = stream_.format == SUNFIT_FORMAT_UINT32 || stream_.format == SUNFIT_FORMAT_UINT16;
    require(integers == (holds == Holds::Indices), name,
            integers ? " cannot be integers" : " must be UINT16 or UINT32");
    require(!onCpu() || integers || stream_.format == SUNFIT_FORMAT_FLOAT32, name, " in CPU memory must be FLOAT32");

    const uint32_t bytes = componentBytes(stream_.format);
    if (stream.stride == 0) stream_.stride = components * bytes;
    require(stream_.stride >= components * bytes, name, " has a stride of ", stream_.stride,
            " bytes; an element takes ", components * bytes);
    require(stream_.stride % bytes == 0 && stream.offset % bytes == 0, name, ".offset and ", name,
            ".stride must be multiples of ", bytes);
}

template <typename Stored, typename Packed>
std::vector<Packed> Stream::packed() const {
    std::vector<Packed> result(words());
    const std::byte* element = static_cast<const std::byte*>(stream_.data) + stream_.offset;
    for (size_t i = 0; i < count_; ++i, element += stream_.stride) {
        for (size_t component = 0; component < components_; ++component) {
            Stored value{};
            std::memcpy(&value, element + component * sizeof(Stored), sizeof(Stored));
            result[i * components_ + component] = value;
        }
    }
    return result;
}

std::vector<float> Stream::floats() const {
    std::vector<float> result = packed<float, float>();
    require(allFinite(result.data(), result.size()), name_, " holds a number that is not finite, or is past ",
            kLargestNumber);
    return result;
}

std::vector<uint32_t> Stream::indices(uint32_t vertexCount) const {
    std::vector<uint32_t> result =
        stream_.format == SUNFIT_FORMAT_UINT16 ? packed<uint16_t, uint32_t>() : packed<uint32_t, uint32_t>();
    const uint32_t greatest = *std::max_element(result.begin(), result.end());
    require(greatest < vertexCount, name_, " holds ", greatest, ", but there are only ", vertexCount, " vertices");
    return result;
}

BufferRead Stream::bufferRead(uint32_t destination, uint32_t vertexCount) const {
    return {stream_.buffer,
            stream_.offset,
            {.count = count_,
             .components = components_,
             .format = static_cast<uint32_t>(stream_.format),
             .strideBytes = stream_.stride,
             .destination = destination,
             .greatestIndex = vertexCount - 1}};
}

}  // namespace sunfit::shadows
