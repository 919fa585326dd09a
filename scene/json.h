// JSON from a user's file.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <nlohmann/json_fwd.hpp>

namespace sunfit::scene {

using Json = nlohmann::json;

/// The result is shallow enough for code that recurses over it.
Json parseJson(std::span<const uint8_t> text);

/// Fails with "`key` is `value`, but must be `expected`".
[[noreturn]] void failValue(std::string_view key, const Json& value, std::string_view expected);

}  // namespace sunfit::scene
