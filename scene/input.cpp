#include "scene/input.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "scene/input_limits.h"

namespace sunfit::scene {

std::string oneLine(std::string_view text) {
    // The start names the file and the end names the cause, so the middle goes.
    constexpr size_t kEndBytes = 400;
    std::string line = text.size() <= 2 * kEndBytes
                           ? std::string(text)
                           : fmt::format("{}...{}", text.substr(0, kEndBytes), text.substr(text.size() - kEndBytes));
    std::replace_if(
        line.begin(), line.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return line.erase(line.find_last_not_of(' ') + 1);
}

std::vector<uint8_t> readFile(const std::filesystem::path& path) {
    std::error_code error;
    const bool regular = std::filesystem::is_regular_file(path, error);
    if (error) fail("{}", error.message());
    if (!regular) fail("not a regular file");
    const uint64_t size = std::filesystem::file_size(path);
    requireWithin(kFileBytes, size);

    std::vector<uint8_t> bytes(size);
    std::ifstream stream(path, std::ios::binary);
    if (!stream) fail("{}", std::generic_category().message(errno));
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) fail("reading failed");
    return bytes;
}

}  // namespace sunfit::scene
