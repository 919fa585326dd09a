// Numbers as the command line spells them.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

#include <glm/glm.hpp>

#include "scene/input.h"

#ifdef __EMSCRIPTEN__
#include <fast_float/fast_float.h>
#endif

namespace sunfit::apps {

using std::from_chars;
#ifdef __EMSCRIPTEN__
// Its standard library reads whole numbers alone.
template <std::floating_point Number>
auto from_chars(const char* first, const char* last, Number& number) {  // NOLINT(readability-identifier-naming)
    return fast_float::from_chars(first, last, number);
}
#endif

/// Exactly `Count` numbers between separators, and nothing else.
template <typename Number, int Count>
std::optional<glm::vec<Count, Number>> parseNumbers(std::string_view text, char separator = ',') {
    glm::vec<Count, Number> numbers(0);
    const char* next = text.data();
    const char* const end = next + text.size();
    for (int i = 0; i < Count; ++i) {
        if (i > 0 && (next == end || *next++ != separator)) return {};
        while (next != end && (*next == ' ' || *next == '+')) ++next;
        const auto result = from_chars(next, end, numbers[i]);
        if (result.ec != std::errc()) return {};
        next = result.ptr;
    }
    return next == end ? std::optional(numbers) : std::nullopt;
}

inline uint32_t parseCount(std::string_view name, std::string_view text, uint32_t least, uint32_t most) {
    const auto parsed = parseNumbers<uint32_t, 1>(text);
    if (!parsed || parsed->x < least || parsed->x > most) {
        scene::fail("{} is \"{}\", but must be a whole number from {} to {}", name, text, least, most);
    }
    return parsed->x;
}

}  // namespace sunfit::apps
