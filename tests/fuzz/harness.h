// What every reader of a user's file promises, whatever the file holds.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <span>
#include <string_view>

namespace sunfit::fuzz {

inline void expect(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "Broken promise: %s\n", promise);
    std::abort();
}

/// Gives `read` the bytes as the file `name` in the working folder, where the files that a seed names are found.
template <typename Read>
void readAsFile(const char* name, std::span<const uint8_t> bytes, const Read& read) {
    std::ofstream(name, std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    try {
        read(std::filesystem::path(name));
    } catch (const std::runtime_error& error) {
        const std::string_view message = error.what();
        expect(!message.empty() && message.find('\n') == message.npos, "a refusal is one line");
    }
}

}  // namespace sunfit::fuzz
