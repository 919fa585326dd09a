// A scene, a camera and a small picture whose pixels are easy to count.
#pragma once

#include <algorithm>

#include "renderer/renderer.h"
#include "scene/builtin/shapes.h"
#include "tests/support/validated.h"

namespace sunfit::test {

/// The picture shows X and Y from -2 to 2 at 16 pixels a metre. The sun is behind whatever faces the camera, so the
/// mask is its silhouette.
class RendererTest : public DeviceTest {
protected:
    /// A square metre in the picture's upper right quarter, with a corner at its centre.
    static scene::Mesh square() { return scene::quadMesh({0, 0, 0}, {1, 0, 0}, {0, 1, 0}); }
    static constexpr int kSquarePixels = 16 * 16;

    static int darkPixels(const renderer::Frame& mask) {
        return static_cast<int>(std::count(mask.pixels.begin(), mask.pixels.end(), 0));
    }

    renderer::Frame render() { return renderer::Renderer(headless, scene).render(view, settings); }

    scene::Scene scene;
    scene::View view{.eye = {0, 0, 5}, .orthoHeightMeters = 4, .towardSun = glm::dvec3(0, 0, -1)};
    renderer::Settings settings{.width = 64, .height = 64, .shadows = {.cascade_count = 2, .resolution = 256}};
};

/// A floor with a 2 m roof 1 m above its middle, seen from above at 8 pixels a metre. The sun moves the roof's shadow
/// 2 m along -X, to just beside the roof.
class RoofTest : public RendererTest {
protected:
    RoofTest() {
        scene::addObject(scene, scene::planeMesh(7));
        scene::addObject(scene, scene::planeMesh(2, 1));
        view = {.eye = {0, 9, 0}, .orthoHeightMeters = 8, .towardSun = glm::normalize(glm::dvec3(2, 1, 0))};
    }

    /// Allows the shadow's edges one pixel.
    static void expectShadowBesideRoof(const renderer::Frame& mask) {
        int wrong = 0;
        for (uint32_t y = 0; y < mask.height; ++y) {
            for (uint32_t x = 0; x < mask.width; ++x) {
                const double fromMiddle = std::max(std::abs(x - 15.5), std::abs(y - 31.5));
                if (fromMiddle < 7) wrong += mask.at(x, y) != 0;
                if (fromMiddle > 9) wrong += mask.at(x, y) != 255;
            }
        }
        EXPECT_EQ(wrong, 0);
    }
};

}  // namespace sunfit::test
