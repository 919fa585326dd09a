// A gate, two blocks and a flag on a square of ground. Metres, with Y up.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace example {

using Vector = std::array<float, 3>;

/// A mesh that fills the unit cube, scaled by `size` and moved to `corner`.
struct Object {
    Vector corner;
    Vector size;
    Vector albedo;
};

inline constexpr std::array<Object, 7> kBoxes = {{
    {{-9, -0.3F, -8}, {18, 0.3F, 14}, {0.72F, 0.7F, 0.64F}},
    {{-5.5F, 0, -2}, {0.7F, 3, 0.7F}, {0.8F, 0.6F, 0.4F}},
    {{-2.7F, 0, -2}, {0.7F, 3, 0.7F}, {0.8F, 0.6F, 0.4F}},
    {{-5.9F, 3, -2.15F}, {4.3F, 0.6F, 1}, {0.8F, 0.6F, 0.4F}},
    {{-0.6F, 0, -0.6F}, {1.3F, 1, 1.3F}, {0.35F, 0.55F, 0.8F}},
    {{-4.5F, 0, 2}, {1.6F, 0.6F, 1}, {0.45F, 0.7F, 0.4F}},
    {{1.4F, 0, -2.06F}, {0.12F, 4.2F, 0.12F}, {0.7F, 0.7F, 0.7F}},
}};
inline constexpr Object kFlag = {{1.52F, 2.4F, -2}, {2.8F, 1.7F, 1}, {0.85F, 0.12F, 0.1F}};
inline constexpr float kStrongestWindMeters = 0.6F;
inline constexpr Vector kTowardSun = {-0.7F, 0.7F, 0.45F};

inline constexpr uint32_t kWidth = 960;
inline constexpr uint32_t kHeight = 540;
inline constexpr Vector kEye = {0.5F, 7, 11};
inline constexpr float kPitchRadians = -0.48F;
/// The distance at which the picture is two units high.
inline constexpr float kFocalLength = 2.8F;
inline constexpr float kNearMeters = 0.1F;

/// Two triangles.
inline void appendQuad(std::vector<Vector>& vertices, const std::array<Vector, 4>& around) {
    for (const size_t corner : {0, 1, 2, 0, 2, 3}) vertices.push_back(around[corner]);
}

inline std::vector<Vector> cubeVertices() {
    std::vector<Vector> vertices;
    for (const float side : {0.0F, 1.0F}) {
        appendQuad(vertices, {{{side, 0, 0}, {side, 1, 0}, {side, 1, 1}, {side, 0, 1}}});
        appendQuad(vertices, {{{0, side, 0}, {1, side, 0}, {1, side, 1}, {0, side, 1}}});
        appendQuad(vertices, {{{0, 0, side}, {1, 0, side}, {1, 1, side}, {0, 1, side}}});
    }
    return vertices;
}

/// Flat upright strips; the vertex shader bends them.
inline std::vector<Vector> flagVertices() {
    constexpr int kStrips = 48;
    std::vector<Vector> vertices;
    for (int strip = 0; strip < kStrips; ++strip) {
        const float left = static_cast<float>(strip) / kStrips;
        const float right = static_cast<float>(strip + 1) / kStrips;
        appendQuad(vertices, {{{left, 0, 0}, {right, 0, 0}, {right, 1, 0}, {left, 1, 0}}});
    }
    return vertices;
}

}  // namespace example
