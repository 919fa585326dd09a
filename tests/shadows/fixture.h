// The configurations that every hard case runs in, and a scene, a view and settings for one of them.
#pragma once

#include "tests/shadows/checks.h"
#include "tests/shadows/scenes.h"

namespace sunfit::test {

struct Configuration {
    const char* name = "";
    sunfit_settings shadows{};
    bool giveNormals = true;

    friend std::ostream& operator<<(std::ostream& out, const Configuration& self) { return out << self.name; }
};

// The picture is small, so these have about as many texels for each pixel as the defaults have on a screen.
inline constexpr Configuration kHardware{"Hardware", {.resolution = 512, .raster = SUNFIT_RASTER_HARDWARE}};
inline constexpr Configuration kCompute{"Compute", {.resolution = 512, .raster = SUNFIT_RASTER_COMPUTE}};
inline constexpr Configuration kNoNormals{"NoNormals", kHardware.shadows, false};
// Spheres waste most of their texels, and get more to meet the same tolerances.
inline constexpr Configuration kSphere{
    "Sphere", {.resolution = 1536, .fit = SUNFIT_FIT_SPHERE, .raster = SUNFIT_RASTER_HARDWARE}};

inline constexpr Configuration kExact{"Exact", {.resolution = 512, .filter = SUNFIT_FILTER_EXACT, .mask_only = true}};
inline constexpr Configuration kExactNoNormals{"ExactNoNormals", kExact.shadows, false};

inline constexpr Configuration kAtlas{"Atlas", {.resolution = 512, .layout = SUNFIT_LAYOUT_ATLAS}};
inline constexpr Configuration kVsm16{"Vsm16", {.resolution = 512, .filter = SUNFIT_FILTER_VSM16}};
inline constexpr Configuration kVsm32{"Vsm32", {.resolution = 512, .filter = SUNFIT_FILTER_VSM32}};
inline constexpr Configuration kPcss{"Pcss", {.resolution = 512, .filter = SUNFIT_FILTER_PCSS}};
inline constexpr Configuration kVsm16Atlas{
    "Vsm16Atlas", {.resolution = 512, .filter = SUNFIT_FILTER_VSM16, .layout = SUNFIT_LAYOUT_ATLAS}};
inline constexpr Configuration kPcssAtlas{
    "PcssAtlas", {.resolution = 512, .filter = SUNFIT_FILTER_PCSS, .layout = SUNFIT_LAYOUT_ATLAS}};

inline auto everyConfiguration() {
    return testing::Values(kHardware, kCompute, kSphere, kNoNormals, kExact, kExactNoNormals);
}
inline auto bothFits() { return testing::Values(kHardware, kSphere); }

class ShadowTest : public testing::Test {
protected:
    explicit ShadowTest(const Configuration& configuration = kHardware)
        : settings{.width = 256,
                   .height = 144,
                   .shadows = configuration.shadows,
                   .giveNormals = configuration.giveNormals} {}

    /// The first frame of a new viewport.
    Shot render(Device& device = Device::shared()) const { return Viewport(scene, device).render(view, settings); }

    testing::AssertionResult isRight(const Shot& shot, const Tolerance& tolerance = {}) const {
        return matchesRayTracer(scene, shot, tolerance);
    }

    scene::Scene scene;
    scene::View view = yardView();
    renderer::Settings settings;
};

class ConfiguredTest : public ShadowTest, public testing::WithParamInterface<Configuration> {
protected:
    ConfiguredTest() : ShadowTest(GetParam()) {}
};

}  // namespace sunfit::test
