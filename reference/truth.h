// A ray-traced picture, and how far a shadow mask is from it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace sunfit::reference {

inline constexpr uint8_t kShadowed = 0;
inline constexpr uint8_t kNotScored = 128;
inline constexpr uint8_t kLit = 255;

struct Truth {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> bytes;  ///< kLit, kShadowed or kNotScored for each pixel, top row first.
    /// The share of a round sun that each scored pixel sees, from 0 to 255. Empty unless the sun was given a size.
    std::vector<uint8_t> discShares;

    uint8_t at(uint32_t x, uint32_t y) const { return bytes[size_t{y} * width + x]; }
};

/// Counts of pixels.
struct Score {
    uint64_t scored = 0;
    uint64_t wronglyLit = 0;
    uint64_t wronglyShadowed = 0;
    /// Of the scored pixels against `discShares`, where the truth has them; from 0 to 1.
    std::optional<double> meanAbsoluteError;

    uint64_t wrong() const { return wronglyLit + wronglyShadowed; }
    /// From 0 to 1; 0 when nothing is scored.
    double wrongShare() const { return scored == 0 ? 0 : static_cast<double>(wrong()) / static_cast<double>(scored); }
};

/// `mask` has one byte a pixel, lit from 128 up. Throws std::runtime_error if its size is not the truth's.
Score score(const Truth& truth, std::span<const uint8_t> mask);

/// RGB, three bytes a pixel: wrongly lit in orange and wrongly shadowed in blue, over the truth in greys.
std::vector<uint8_t> wrongPixelPicture(const Truth& truth, std::span<const uint8_t> mask);

}  // namespace sunfit::reference
