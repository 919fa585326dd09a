// Draws a scene's lights through the C interface, and holds their lookups against traced rays.
#pragma once

#include "renderer/camera.h"
#include "renderer/casters.h"
#include "scene/builtin/shapes.h"
#include "tests/support/validated.h"

namespace sunfit::test {

/// Counts pairs of a pixel and a light that reaches it, at a cosine of 0.1 or more.
struct Agreement {
    int scored = 0;
    int shadowed = 0;  ///< By the rays.
    int wrong = 0;
    /// Not fully right, although the rays give the same answer for two pixels all around.
    int flawedInside = 0;
    std::vector<float> answers;

    double wrongShare() const { return 1.0 * wrong / scored; }
    double shadowedShare() const { return 1.0 * shadowed / scored; }
};

class LightsTest : public DeviceTest {
protected:
    explicit LightsTest(const sunfit_vk_limits& limits = {});

    /// The scene is taken as it is at the first call of either.
    sunfit_status draw();
    Agreement compare();
    /// The first light's, after a draw.
    float visibilityInAir(const glm::dvec3& point);

    sunfit_lights_info info() const;
    sunfit_lights_counters counters();

    /// A floor, a ring of pillars, a ball, and a level card with holes, around `origin`.
    void addYard(const glm::dvec3& origin = glm::dvec3(0));
    /// Lamps over the yard, eight to a row.
    void addLamps(int count, float range);

    scene::Scene scene;
    scene::View view{.eye = {0, 9, 7}, .fovDegrees = 60};
    std::vector<sunfit_light> lights;
    sunfit_lights_settings settings{.atlas_resolution = 2048};
    bool forgetHistory = false;
    renderer::Handle<sunfit_context> context;
    renderer::Handle<sunfit_lights> shadows{nullptr, sunfit_lights_destroy};

private:
    std::vector<float> lookUp(const std::vector<glm::mat2x4>& probes);

    std::optional<renderer::Model> model_;
    std::optional<renderer::Casters> casters_;
};

}  // namespace sunfit::test
