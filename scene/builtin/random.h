// Chance that is the same with every standard library.
#pragma once

#include <cstdint>
#include <iterator>

#include <glm/glm.hpp>

namespace sunfit::scene {

/// SplitMix64. Draw once a statement, or inside braces: C++ does not fix the order of a call's arguments.
class Random {
public:
    explicit Random(int seed, int secondSeed = 0)
        : state_(uint64_t{static_cast<uint32_t>(seed)} << 32U | static_cast<uint32_t>(secondSeed)) {}

    /// From 0 up to, but not including, 1.
    float unit() {
        uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return static_cast<float>(bits >> 40U) / (1U << 24U);
    }
    float between(float low, float high) { return glm::mix(low, high, unit()); }
    bool chance(float probability) { return unit() < probability; }
    const auto& pick(const auto& items) { return items[static_cast<size_t>(double{unit()} * std::size(items))]; }

    glm::vec3 direction() {
        const float y = between(-1, 1);
        const float radians = glm::radians(between(0, 360));
        const float radius = std::sqrt(1 - y * y);
        return {radius * std::cos(radians), y, radius * std::sin(radians)};
    }

private:
    uint64_t state_;
};

/// Chance that belongs to a cell of a lattice, which repeats every `period` cells.
inline Random randomAt(const glm::vec2& cell, float period) {
    const glm::ivec2 wrapped(glm::mod(cell, period));
    return Random(wrapped.x, wrapped.y);
}

/// Smooth noise from 0 to 1 with features about one unit wide and `octaves - 1` finer layers. Repeats every `period`.
inline float noise(glm::vec2 point, int octaves = 1, float period = 1024) {
    float sum = 0;
    float weights = 0;
    float weight = 1;
    for (int octave = 0; octave < octaves; ++octave, point *= 2, period *= 2, weight /= 2) {
        const glm::vec2 cell = glm::floor(point);
        const glm::vec2 share = glm::smoothstep(0.0F, 1.0F, point - cell);
        const auto alongRow = [&](float y) {
            return glm::mix(randomAt({cell.x, y}, period).unit(), randomAt({cell.x + 1, y}, period).unit(), share.x);
        };
        sum += weight * glm::mix(alongRow(cell.y), alongRow(cell.y + 1), share.y);
        weights += weight;
    }
    return sum / weights;
}

}  // namespace sunfit::scene
