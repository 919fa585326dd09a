#include "reference/truth.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <fmt/core.h>

namespace sunfit::reference {
namespace {

bool wronglyLit(uint8_t truth, uint8_t mask) { return truth == kShadowed && mask >= 128; }

bool wronglyShadowed(uint8_t truth, uint8_t mask) { return truth == kLit && mask < 128; }

void requireSameSize(const Truth& truth, std::span<const uint8_t> mask) {
    if (mask.size() == truth.bytes.size()) return;
    throw std::runtime_error(
        fmt::format("the mask has {} pixels, but the truth is {}x{}", mask.size(), truth.width, truth.height));
}

std::array<uint8_t, 3> colorOf(uint8_t truth, uint8_t mask) {
    // Orange and blue stay apart under every common kind of colour blindness.
    if (wronglyLit(truth, mask)) return {255, 110, 0};
    if (wronglyShadowed(truth, mask)) return {0, 110, 255};
    const auto grey = static_cast<uint8_t>(64 + truth / 2);
    return {grey, grey, grey};
}

double meanAbsoluteError(const Truth& truth, std::span<const uint8_t> mask, uint64_t scored) {
    double levels = 0;
    for (size_t pixel = 0; pixel < mask.size(); ++pixel) {
        if (truth.bytes[pixel] != kNotScored) levels += std::abs(mask[pixel] - truth.discShares[pixel]);
    }
    return levels / kLit / static_cast<double>(std::max<uint64_t>(scored, 1));
}

}  // namespace

Score score(const Truth& truth, std::span<const uint8_t> mask) {
    requireSameSize(truth, mask);
    Score result;
    for (size_t pixel = 0; pixel < mask.size(); ++pixel) {
        if (truth.bytes[pixel] != kNotScored) ++result.scored;
        if (wronglyLit(truth.bytes[pixel], mask[pixel])) ++result.wronglyLit;
        if (wronglyShadowed(truth.bytes[pixel], mask[pixel])) ++result.wronglyShadowed;
    }
    if (!truth.discShares.empty()) result.meanAbsoluteError = meanAbsoluteError(truth, mask, result.scored);
    return result;
}

std::vector<uint8_t> wrongPixelPicture(const Truth& truth, std::span<const uint8_t> mask) {
    requireSameSize(truth, mask);
    std::vector<uint8_t> rgb;
    rgb.reserve(mask.size() * 3);
    for (size_t pixel = 0; pixel < mask.size(); ++pixel) {
        for (const uint8_t channel : colorOf(truth.bytes[pixel], mask[pixel])) rgb.push_back(channel);
    }
    return rgb;
}

}  // namespace sunfit::reference
