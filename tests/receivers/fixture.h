// Reads shadows back out of colour pictures.
#pragma once

#include "renderer/renderer.h"
#include "scene/builtin/shapes.h"
#include "tests/support/validated.h"

namespace sunfit::test {

/// The camera looks along -Z and down, with no far plane. Casters go out of its sight, 12 m up.
class ReceiverTest : public DeviceTest {
protected:
    using Picture = renderer::Frame;

    Picture render(const scene::Scene& shown) {
        return renderer::Renderer(headless, shown, context).render(view, settings);
    }

    /// Slats along Z, half open, and a beam at a slant, so that its shadow follows no row of pixels.
    static scene::Scene underSlats(scene::Scene below) {
        for (int slat = -8; slat < 8; ++slat) {
            scene::addObject(below, scene::boxMesh({0, 11.9F, -30}, {1.3F, 12, 20}),
                             scene::placedAt({2.6 * slat, 0, 0}));
        }
        scene::addObject(below, scene::boxMesh({-20, 11.9F, -2.8F}, {20, 12, -2.2F}), scene::placedAt({0, 0, 0}, 15));
        return below;
    }

    static scene::Scene underRoof(scene::Scene below) {
        scene::addObject(below, scene::planeMesh(400, 12));
        return below;
    }

    /// Black whatever lights it, 30 m away, and behind the picture's left half.
    void addFarWall() {
        scene::addObject(scene, scene::quadMesh({-40, -40, -30}, {40, 0, 0}, {0, 50, 0}), glm::dmat4(1),
                         scene::addMaterial(scene, {.baseColor = {0, 0, 0, 1}, .unlit = true}));
    }

    /// Unit length, through a pixel's centre.
    glm::dvec3 rayThrough(uint32_t x, uint32_t y) const {
        const glm::dvec2 size(settings.width, settings.height);
        const glm::dvec2 offset =
            (glm::dvec2(x, y) + 0.5 - size / 2.0) * 2.0 * std::tan(glm::radians(view.fovDegrees) / 2) / size.y;
        return glm::normalize(scene::worldFromCameraAxes(view) * glm::dvec3(offset.x, -offset.y, -1));
    }

    scene::Scene scene;
    scene::View view{.eye = {0, 0, 0},
                     .target = {0, -3, -10},
                     .fovDegrees = 30,
                     .towardSun = glm::normalize(glm::dvec3(0.2, 1, 0.5))};
    renderer::Settings settings{.width = 96,
                                .height = 64,
                                .show = renderer::Show::Color,
                                .shadows = {.cascade_count = 2, .resolution = 512},
                                .samples = 1};
    std::shared_ptr<sunfit_context> context = renderer::createContext(headless);
};

}  // namespace sunfit::test
