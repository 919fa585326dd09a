#include "tests/interface/ground.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace sunfit::test {
namespace {

constexpr glm::dvec3 kEyeFromTarget{0, -6, 11};
constexpr double kFocalLength = 2.5;
constexpr double kNearMeters = 0.125;
// Wider than the default filter's reach at the resolution of these tests.
constexpr double kEdgeMeters = 0.25;

glm::dmat3 worldFromViewAxes() {
    const glm::dvec3 back = glm::normalize(kEyeFromTarget);
    return {{1, 0, 0}, glm::cross(back, {1, 0, 0}), back};
}

/// Says, of points on the ground, whether a card hides the sun.
class Shade {
public:
    explicit Shade(const std::vector<Card>& cards) {
        for (const Card& card : cards) cards_.emplace_back(glm::inverse(card.worldFromCard), &card);
    }

    bool at(glm::dvec3 ground) const {
        for (const auto& [cardFromWorld, card] : cards_) {
            const glm::dvec4 start = cardFromWorld * glm::dvec4(ground, 1);
            const glm::dvec4 step = cardFromWorld * glm::dvec4(kTowardSun, 0);
            const double steps = -start.z / step.z;
            if (steps > 0 && card->covers(start + steps * step)) return true;
        }
        return false;
    }

    bool isEvenAround(glm::dvec3 ground) const {
        const bool middle = at(ground);
        for (const double y : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
            for (const double x : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
                if (at(ground + glm::dvec3(x, y, 0) * kEdgeMeters) != middle) return false;
            }
        }
        return true;
    }

private:
    std::vector<std::pair<glm::dmat4, const Card*>> cards_;
};

/// The mask at a quarter of its rows and half of its columns.
std::string sketch(const Picture& picture) {
    std::string text;
    for (uint32_t y = 0; y < kHeight; y += 4) {
        text += '\n';
        for (uint32_t x = 0; x < kWidth; x += 2) text += "#+-."[picture.mask[y * kWidth + x] / 64];
    }
    return text;
}

}  // namespace

glm::dvec3 Eye::position() const { return glm::dvec3(target, 0) + kEyeFromTarget; }

sunfit_camera Eye::camera() const {
    sunfit_camera camera{.reversed_depth = true, .flipped_y = flippedY, .viewport = {0, 0, kWidth, kHeight}};
    glm::dmat4 worldFromView = worldFromViewAxes();
    worldFromView[3] = glm::dvec4(position(), 1);
    std::copy_n(glm::value_ptr(worldFromView), 16, camera.world_from_view);
    camera.clip_from_view[0] = kFocalLength * kHeight / kWidth;
    camera.clip_from_view[5] = static_cast<float>(flippedY ? kFocalLength : -kFocalLength);
    camera.clip_from_view[11] = -1;
    camera.clip_from_view[14] = kNearMeters;
    return camera;
}

glm::dvec3 Eye::groundAt(uint32_t pixel) const {
    const glm::dvec2 fromMiddle =
        glm::dvec2(glm::uvec2(pixel % kWidth, pixel / kWidth)) + 0.5 - 0.5 * glm::dvec2(kWidth, kHeight);
    const glm::dvec3 ray = worldFromViewAxes() * glm::dvec3(fromMiddle.x, -fromMiddle.y, -0.5 * kHeight * kFocalLength);
    return position() - ray * (kEyeFromTarget.z / ray.z);
}

std::vector<float> Eye::depths() const {
    std::vector<float> depths(size_t{kWidth} * kHeight);
    for (uint32_t pixel = 0; pixel < depths.size(); ++pixel) {
        depths[pixel] =
            static_cast<float>(kNearMeters / glm::dot(position() - groundAt(pixel), worldFromViewAxes()[2]));
    }
    return depths;
}

Card cardOver(glm::dvec2 shadow, double halfMeters, double heightMeters) {
    const glm::dmat4 raised = glm::translate(glm::dmat4(1), glm::dvec3(shadow, 0) + kTowardSun * heightMeters);
    return {glm::scale(glm::rotate(raised, 0.1, {0, 0, 1}), glm::dvec3(halfMeters))};
}

Card cutOut(Card card, const std::function<bool(glm::dvec2)>& opaque) {
    card.covers = [opaque](glm::dvec2 point) { return Card::inSquare(point) && opaque(point); };
    return card;
}

Grid::Grid(uint32_t cells) {
    const uint32_t row = cells + 1;
    for (uint32_t vertex = 0; vertex < row * row; ++vertex) {
        const glm::uvec2 place(vertex % row, vertex / row);
        positions.emplace_back(glm::vec2(place) * 2.0F / static_cast<float>(cells) - 1.0F, 0);
        if (place.x == cells || place.y == cells) continue;
        indices.insert(indices.end(), {vertex, vertex + 1, vertex + row, vertex + row, vertex + 1, vertex + row + 1});
    }
}

sunfit_mesh_desc Grid::desc() const {
    return {.vertex_count = static_cast<uint32_t>(positions.size()),
            .triangle_count = static_cast<uint32_t>(indices.size() / 3),
            .positions = {.data = positions.data()},
            .indices = {.data = indices.data()}};
}

testing::AssertionResult showsShadowsOf(const Picture& picture, const std::vector<Card>& cards) {
    const Shade shade(cards);
    int shaded = 0;
    int wronglyLit = 0;
    int wronglyShaded = 0;
    for (uint32_t pixel = 0; pixel < kWidth * kHeight; ++pixel) {
        const glm::dvec3 ground = picture.eye.groundAt(pixel);
        const bool inShadow = shade.at(ground);
        const bool exact = picture.mask[pixel] == (inShadow ? 0 : 255);
        if ((exact && (!inShadow || shaded > 0)) || !shade.isEvenAround(ground)) continue;
        shaded += inShadow ? 1 : 0;
        if (!exact) ++(inShadow ? wronglyLit : wronglyShaded);
    }
    if (shaded == 0 && !cards.empty()) return testing::AssertionFailure() << "no card's shadow is in sight";
    if (wronglyLit + wronglyShaded == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << wronglyLit << " pixels are wrongly lit and " << wronglyShaded
                                       << " wrongly shaded" << sketch(picture);
}

testing::AssertionResult sameMask(const Picture& first, const Picture& second) {
    int differing = 0;
    int greatest = 0;
    for (size_t pixel = 0; pixel < first.mask.size(); ++pixel) {
        const int difference = std::abs(first.mask[pixel] - second.mask[pixel]);
        differing += difference != 0 ? 1 : 0;
        greatest = std::max(greatest, difference);
    }
    if (differing == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << differing << " pixels differ, by up to " << greatest << sketch(first) << '\n'
                                       << sketch(second);
}

}  // namespace sunfit::test
