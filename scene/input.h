// Reading a user's file, and saying in one line what is wrong with it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

namespace sunfit::scene {

/// `text` without control characters, and cut short where a file's contents made it long.
std::string oneLine(std::string_view text);

template <typename... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    throw std::runtime_error(oneLine(fmt::format(message, std::forward<Arguments>(arguments)...)));
}

/// Calls `action`, and puts `context` before the message of anything that it throws.
template <typename Action>
auto withContext(std::string_view context, const Action& action) {
    try {
        return action();
    } catch (const std::bad_alloc&) {
        fail("{}: out of memory", context);
    } catch (const std::exception& error) {
        fail("{}: {}", context, error.what());
    }
}

/// The whole of a regular file. Pipes and devices are refused, since reading one may never end.
std::vector<uint8_t> readFile(const std::filesystem::path& path);

}  // namespace sunfit::scene
