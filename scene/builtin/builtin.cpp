#include "scene/builtin/builtin.h"

#include <glm/gtc/quaternion.hpp>

#include "scene/builtin/city.h"
#include "scene/builtin/demo.h"
#include "scene/builtin/night.h"
#include "scene/builtin/shapes.h"

namespace sunfit::scene {
namespace {

uint32_t addNodeLookingAlong(Scene& scene, const char* name, const View& view) {
    return addNode(scene,
                   {.name = name, .translation = view.eye, .rotation = glm::quat_cast(worldFromCameraAxes(view))});
}

BuiltinScene withCameraAndSun(BuiltinScene builtin, const glm::vec3& sunColor) {
    Scene& scene = builtin.scene;
    const View& view = builtin.views.front();
    scene.camera = Camera{.node = addNodeLookingAlong(scene, "camera", view),
                          .fovDegrees = view.fovDegrees,
                          .nearMeters = view.nearMeters,
                          .farMeters = view.farMeters};
    scene.sun = Sun{addNodeLookingAlong(scene, "sun", {.eye = *view.towardSun}), sunColor};
    return builtin;
}

}  // namespace

std::optional<BuiltinScene> builtinScene(std::string_view name) {
    const glm::vec3 golden(1, 0.87F, 0.7F);
    const glm::vec3 daylight(1, 0.95F, 0.88F);
    const glm::vec3 moonlight(0.04F, 0.065F, 0.13F);
    if (name == "demo") return withCameraAndSun(demoScene(), golden);
    if (name == "demo-night") return withCameraAndSun(nightScene(), moonlight);
    if (name == "city") return withCameraAndSun(cityScene(6, 7), daylight);
    if (name == "city-night") return withCameraAndSun(cityScene(6, 7, true), moonlight);
    if (name == "city10") return withCameraAndSun(cityScene(20, 21), daylight);
    return {};
}

}  // namespace sunfit::scene
