// How the library refuses a call. The C interface turns this into a status and a message.
#pragma once

#include <sunfit/sunfit.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "src/gpu/gpu.h"

namespace sunfit::shadows {

struct Misuse : std::runtime_error {
    Misuse(sunfit_status code, const std::string& message) : std::runtime_error(message), status(code) {}
    sunfit_status status;
};

/// As a stream would write it; streams and their locales would be much of the library's size in a browser.
template <typename Part>
void appendPart(std::string& sentence, const Part& part) {
    if constexpr (std::is_floating_point_v<Part>) {
        std::array<char, 16> digits{};
        std::snprintf(digits.data(), digits.size(), "%g", static_cast<double>(part));
        sentence += digits.data();
    } else if constexpr (std::is_integral_v<Part>) {
        sentence += std::to_string(part);
    } else {
        sentence += part;
    }
}

template <typename... Parts>
[[noreturn]] void fail(sunfit_status status, const Parts&... parts) {
    std::string sentence;
    (appendPart(sentence, parts), ...);
    throw Misuse(status, sentence);
}

template <typename... Parts>
void require(bool holds, const Parts&... otherwise) {
    if (!holds) fail(SUNFIT_INVALID_ARGUMENT, otherwise...);
}

inline void requireSupport(bool holds, const gpu::Capabilities& device, const char* feature) {
    if (!holds) fail(SUNFIT_UNSUPPORTED, feature, " is not available on ", device.api);
}

template <typename Pointee>
Pointee& required(Pointee* pointer, const char* name) {
    if (pointer == nullptr) fail(SUNFIT_INVALID_ARGUMENT, name, " is null");
    return *pointer;
}

/// A C host can put any number into an enum, so it is read as one.
template <typename Enum>
void requireEnum(const Enum& value, Enum last, const char* name) {
    static_assert(sizeof(Enum) == sizeof(uint32_t));
    uint32_t number = 0;
    std::memcpy(&number, &value, sizeof number);
    require(number <= static_cast<uint32_t>(last), name, " is ", number, ", which names nothing");
}

}  // namespace sunfit::shadows
