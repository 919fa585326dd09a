#include "tests/shadows/checks.h"

#include <algorithm>
#include <fstream>

#include "reference/ray_tracer.h"
#include "scene/png.h"

namespace sunfit::test {
namespace {

constexpr int kGreyLevels = 24;
constexpr float kCreaseCosine = 0.8F;

/// Whether every pixel within `radius` is `alike`. The picture's border may hide an edge, so it counts as one.
template <typename Alike>
bool allAround(const renderer::Frame& mask, glm::ivec2 center, int radius, const Alike& alike) {
    for (int y = center.y - radius; y <= center.y + radius; ++y) {
        for (int x = center.x - radius; x <= center.x + radius; ++x) {
            const glm::uvec2 pixel(x, y);
            if (pixel.x >= mask.width || pixel.y >= mask.height || !alike(pixel)) return false;
        }
    }
    return true;
}

enum class Verdict { NotJudged, Right, Grey, Opposite };

Verdict judge(const Shot& shot, const reference::Truth& truth, glm::uvec2 pixel, const Tolerance& tolerance) {
    const uint8_t expected = truth.at(pixel.x, pixel.y);
    const auto sameTruth = [&](glm::uvec2 other) { return truth.at(other.x, other.y) == expected; };
    const auto sameFace = [&](glm::uvec2 other) {
        return sameTruth(other) && glm::dot(shot.normalAt(other), shot.normalAt(pixel)) > kCreaseCosine;
    };
    if (expected == reference::kNotScored || !allAround(shot.mask, pixel, tolerance.edgePixels, sameTruth)) {
        return Verdict::NotJudged;
    }
    const int error = std::abs(shot.mask.at(pixel.x, pixel.y) - expected);
    if (error <= kGreyLevels) return Verdict::Right;
    // Depth alone does not hold the plane of a face under three pixels wide.
    if (!shot.settings.giveNormals && !allAround(shot.mask, pixel, 1, sameFace)) return Verdict::NotJudged;
    if (error >= 128) return Verdict::Opposite;
    // A filter that reaches across a crease finds the other face above this one's plane.
    return allAround(shot.mask, pixel, tolerance.softPixels, sameFace) ? Verdict::Grey : Verdict::Right;
}

/// Writes the mask, with the wrong pixels in red, and returns the file's path.
std::string savePicture(const renderer::Frame& mask, const std::vector<glm::uvec2>& wrong) {
    std::vector<uint8_t> rgb;
    for (const uint8_t level : mask.pixels) rgb.insert(rgb.end(), 3, level);
    for (const glm::uvec2& pixel : wrong) {
        std::copy_n(std::array<uint8_t, 3>{255, 0, 0}.begin(), 3, &rgb[(size_t{pixel.y} * mask.width + pixel.x) * 3]);
    }
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    std::string name = (testing::Message() << test.test_suite_name() << '.' << test.name() << '.'
                                           << test.result()->total_part_count() << ".png")
                           .GetString();
    std::replace(name.begin(), name.end(), '/', '.');
    const std::vector<uint8_t> png = scene::encodePng(mask.width, mask.height, 3, rgb);
    std::ofstream(testing::TempDir() + name, std::ios::binary) << std::string(png.begin(), png.end());
    return testing::TempDir() + name;
}

}  // namespace

testing::AssertionResult matchesRayTracer(const scene::Scene& scene, const Shot& shot, const Tolerance& tolerance) {
    const reference::Truth truth = reference::RayTracer(scene, scene::poseAt(scene, shot.view.seconds))
                                       .trace(shot.view, shot.mask.width, shot.mask.height);
    int shadowed = 0;
    int lit = 0;
    int opposite = 0;
    std::vector<glm::uvec2> wrong;
    for (uint32_t y = 0; y < truth.height; ++y) {
        for (uint32_t x = 0; x < truth.width; ++x) {
            const Verdict verdict = judge(shot, truth, {x, y}, tolerance);
            if (verdict == Verdict::NotJudged) continue;
            ++(truth.at(x, y) == reference::kLit ? lit : shadowed);
            opposite += verdict == Verdict::Opposite;
            if (verdict != Verdict::Right) wrong.emplace_back(x, y);
        }
    }
    if (wrong.empty() && shadowed >= tolerance.leastShadowedPixels && lit >= tolerance.leastLitPixels) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "of " << shadowed << " shadowed and " << lit << " lit pixels, " << opposite
                                       << " are opposite and " << std::ssize(wrong) - opposite << " grey; see "
                                       << savePicture(shot.mask, wrong);
}

testing::AssertionResult coversAllPoints(const Shot& shot) {
    const std::vector<glm::dvec3> points = shot.visiblePoints();
    const auto uncovered = std::count_if(points.begin(), points.end(),
                                         [&](const glm::dvec3& point) { return shot.cascadeAt(point) == nullptr; });
    if (uncovered == 0 && !points.empty()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << uncovered << " of " << points.size() << " points are in no cascade";
}

int differingPixels(const Shot& a, const Shot& b, int levels) {
    int count = 0;
    for (size_t i = 0; i < a.mask.pixels.size(); ++i)
        count += std::abs(a.mask.pixels[i] - b.mask.pixels.at(i)) > levels;
    return count;
}

int pixelsEqualTo(const Shot& shot, uint8_t level) {
    return static_cast<int>(std::count(shot.mask.pixels.begin(), shot.mask.pixels.end(), level));
}

bool sameCascades(const Shot& a, const Shot& b) {
    const auto sameRows = [](const glsl::SunfitCascade& left, const glsl::SunfitCascade& right) {
        return left.texelX == right.texelX && left.texelY == right.texelY && left.depth == right.depth;
    };
    return std::equal(a.cascades().begin(), a.cascades().end(), b.cascades().begin(), b.cascades().end(), sameRows);
}

}  // namespace sunfit::test
