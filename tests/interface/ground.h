// The world of these tests: the ground at Z = 0, which is all that the camera sees, and flat cards above it, which
// only cast. Depth and shadows both follow from a ray and a plane.
#pragma once

#include <gtest/gtest.h>
#include <sunfit/sunfit.h>

#include <functional>
#include <glm/glm.hpp>
#include <vector>

namespace sunfit::test {

inline constexpr uint32_t kWidth = 128;
inline constexpr uint32_t kHeight = 96;
inline constexpr glm::dvec3 kTowardSun{0.4, 0.3, 1};

/// Looks down at `target` from a fixed offset, and sees at least five metres to each side of it and four along Y.
struct Eye {
    glm::dvec2 target{0};
    bool flippedY = false;

    sunfit_camera camera() const;
    glm::dvec3 position() const;
    glm::dvec3 groundAt(uint32_t pixel) const;
    std::vector<float> depths() const;
};

/// A piece of a plane: where `covers` holds, in the card's own X and Y. By default a square from -1 to 1.
struct Card {
    glm::dmat4 worldFromCard{1};
    std::function<bool(glm::dvec2)> covers = inSquare;

    static bool inSquare(glm::dvec2 point) { return std::abs(point.x) <= 1 && std::abs(point.y) <= 1; }
};

/// A level card whose shadow is centred on `shadow`. It is turned a little, so that no edge follows a row of pixels.
Card cardOver(glm::dvec2 shadow, double halfMeters = 1.5, double heightMeters = 2);

/// `card`, cut down to the part of its square where `opaque` holds.
Card cutOut(Card card, const std::function<bool(glm::dvec2)>& opaque);

/// The default card as a mesh of `cells` by `cells` quads.
struct Grid {
    explicit Grid(uint32_t cells = 1);

    /// Points into this object.
    sunfit_mesh_desc desc() const;

    std::vector<glm::vec3> positions;
    std::vector<uint32_t> indices;
};

/// What one frame of one view gave.
struct Picture {
    Eye eye;
    std::vector<uint8_t> mask;
    sunfit_counters counters{};
    sunfit_view_info info{};
};

/// Pixels well inside the cards' shadows are black, and those well outside white. If there are cards, some pixels must
/// be of the first kind.
testing::AssertionResult showsShadowsOf(const Picture& picture, const std::vector<Card>& cards);

testing::AssertionResult sameMask(const Picture& first, const Picture& second);

}  // namespace sunfit::test
