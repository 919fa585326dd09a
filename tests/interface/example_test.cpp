// Runs the examples under the validation layers, and checks their pictures with rays.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <optional>

#include "examples/common/scene.h"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>
#include <glm/gtx/rotate_vector.hpp>

namespace sunfit::test {
namespace {

glm::dvec3 toGlm(const example::Vector& vector) { return glm::make_vec3(vector.data()); }

std::string contentsOf(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

/// What a pixel shows, and what hides the sun from it.
struct Sight {
    const example::Object* surface = nullptr;
    const example::Object* blocker = nullptr;

    bool operator==(const Sight&) const = default;
};

class Rays {
public:
    Rays() {
        for (const example::Object& box : example::kBoxes) add(box, example::cubeVertices(), 0);
        add(example::kFlag, example::flagVertices(), example::kStrongestWindMeters);
    }

    /// Nothing for the sky, and for faces on which the sun's light is too faint to tell from shade.
    std::optional<Sight> through(glm::ivec2 pixel) const {
        const glm::dvec2 fromMiddle = glm::dvec2(pixel) + 0.5 - 0.5 * glm::dvec2(example::kWidth, example::kHeight);
        const glm::dvec3 inView(fromMiddle.x, -fromMiddle.y, -0.5 * example::kHeight * example::kFocalLength);
        const glm::dvec3 direction = glm::normalize(glm::rotateX(inView, double{example::kPitchRadians}));
        const auto [seen, distance] = nearest(toGlm(example::kEye), direction);
        if (seen == nullptr) return {};

        const auto& [a, b, c] = seen->corners;
        const glm::dvec3 either = glm::normalize(glm::cross(b - a, c - a));
        const glm::dvec3 normal = glm::faceforward(either, direction, either);
        const glm::dvec3 towardSun = glm::normalize(toGlm(example::kTowardSun));
        if (glm::dot(normal, towardSun) < 0.25) return {};
        const Triangle* blocker = nearest(toGlm(example::kEye) + direction * distance + normal * 1e-4, towardSun).first;
        return Sight{seen->object, blocker != nullptr ? blocker->object : nullptr};
    }

private:
    struct Triangle {
        std::array<glm::dvec3, 3> corners;
        const example::Object* object;
    };

    void add(const example::Object& object, const std::vector<example::Vector>& vertices, double windMeters) {
        for (size_t i = 0; i < vertices.size(); ++i) {
            if (i % 3 == 0) triangles_.push_back({.object = &object});
            glm::dvec3 vertex = toGlm(vertices[i]);
            vertex.z += windMeters * vertex.x * std::sin(7 * vertex.x);
            triangles_.back().corners[i % 3] = toGlm(object.corner) + toGlm(object.size) * vertex;
        }
    }

    std::pair<const Triangle*, double> nearest(glm::dvec3 start, glm::dvec3 direction) const {
        std::pair<const Triangle*, double> hit(nullptr, INFINITY);
        for (const Triangle& triangle : triangles_) {
            const auto& [a, b, c] = triangle.corners;
            glm::dvec2 shares;
            double distance = 0;
            const bool meets = glm::intersectRayTriangle(start, direction, a, b, c, shares, distance);
            if (meets && distance > 0 && distance < hit.second) hit = {&triangle, distance};
        }
        return hit;
    }

    std::vector<Triangle> triangles_;
};

/// Expects the right light on a grid of pixels, less those within two of an edge. Returns what each of them shows.
std::vector<Sight> expectLightAndShade(std::string_view pixels) {
    const Rays rays;
    std::vector<Sight> sights;
    int wrong = 0;
    for (uint32_t y = 2; y < example::kHeight; y += 5) {
        for (uint32_t x = 2; x < example::kWidth; x += 5) {
            const glm::ivec2 pixel(x, y);
            const std::optional<Sight> sight = rays.through(pixel);
            const auto agrees = [&](glm::ivec2 step) { return rays.through(pixel + step) == sight; };
            if (!sight || !agrees({-2, -2}) || !agrees({2, -2}) || !agrees({-2, 2}) || !agrees({2, 2})) continue;
            sights.push_back(*sight);
            const double red = static_cast<uint8_t>(pixels[(size_t{y} * example::kWidth + x) * 3]) / 255.0;
            // In red, the sky gives 0.16, and the sun at least 0.25 more.
            const double light = glm::convertSRGBToLinear(glm::dvec3(red)).r / sight->surface->albedo[0];
            const bool right = sight->blocker != nullptr ? std::abs(light - 0.16) < 0.02 : light > 0.39;
            if (!right && ++wrong <= 5) ADD_FAILURE() << "pixel " << x << ", " << y << " has the light " << light;
        }
    }
    EXPECT_EQ(wrong, 0);
    return sights;
}

class Example : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Hosts, Example, testing::Values("forward", "deferred"),
                         [](const auto& test) { return test.param; });

TEST_P(Example, RunsWithoutAValidationMessageAndPutsEachShadowWhereRaysDo) {
    const std::filesystem::path picture = std::filesystem::path(EXAMPLE_OUTPUT_DIR) / (GetParam() + ".ppm");
    const std::filesystem::path log = std::filesystem::path(EXAMPLE_OUTPUT_DIR) / (GetParam() + ".log");
    std::filesystem::remove(picture);
    std::ostringstream command;
    command << "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LAYER_SETTINGS_PATH=" << std::quoted(LAYER_SETTINGS)
            << ' ' << std::filesystem::path(EXAMPLE_PROGRAM_DIR) / GetParam() << ' ' << picture
            << " \"$SUNFIT_TEST_DEVICE\" > " << log;
    ASSERT_EQ(std::system(command.str().c_str()), 0) << contentsOf(log);

    const std::string messages = contentsOf(log);
    EXPECT_THAT(messages, testing::HasSubstr("Enables: VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION"));
    EXPECT_THAT(messages, testing::Not(testing::ContainsRegex("Validation (Error|Warning|Performance)")));

    const std::string file = contentsOf(picture);
    const std::string header = "P6\n960 540\n255\n";
    ASSERT_EQ(file.substr(0, header.size()), header);
    ASSERT_EQ(file.size() - header.size(), size_t{3} * example::kWidth * example::kHeight);
    const std::vector<Sight> sights = expectLightAndShade(std::string_view(file).substr(header.size()));
    const example::Object* ground = example::kBoxes.data();
    EXPECT_GT(std::count(sights.begin(), sights.end(), Sight{ground, nullptr}), 5000);
    EXPECT_GT(std::count(sights.begin(), sights.end(), Sight{ground, &example::kFlag}), 50);
    EXPECT_GT(std::count(sights.begin(), sights.end(), Sight{ground, &example::kBoxes[3]}), 50);
}

TEST_P(Example, CallsSunfitFromOneFileOfAtMostSixtyLinesOfCode) {
    const std::filesystem::path folder = std::filesystem::path(EXAMPLE_SOURCE_DIR) / GetParam();
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const bool calls = contentsOf(entry).find("sunfit_") != std::string::npos;
        EXPECT_EQ(calls, entry.path().filename() == "shadows.h") << entry;
    }
    std::ifstream file(folder / "shadows.h");
    int lines = 0;
    for (std::string line; std::getline(file >> std::ws, line);) lines += line.starts_with("//") ? 0 : 1;
    EXPECT_LE(lines, 60);
}

}  // namespace
}  // namespace sunfit::test
