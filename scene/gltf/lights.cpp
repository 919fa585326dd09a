#include "scene/gltf/lights.h"

#include <algorithm>
#include <numbers>

#include <glm/gtc/type_ptr.hpp>

namespace sunfit::scene::gltf {
namespace {

// A light with no range ends where it gives this little, which is about one step of an eight-bit picture.
constexpr double kLeastLux = 0.05;
constexpr double kLargestValue = 1e9;

Light convertLight(const tinygltf::Light& source, uint32_t node) {
    Light light{.node = node, .candelas = static_cast<float>(std::clamp(source.intensity, 0.0, kLargestValue))};
    if (!source.color.empty()) light.color = glm::clamp(glm::make_vec3(source.color.data()), 0.0, 1.0);
    const double rangeMeters = source.range > 0 ? source.range : std::sqrt(light.candelas / kLeastLux);
    light.rangeMeters = static_cast<float>(std::clamp(rangeMeters, 1 / kLargestValue, kLargestValue));
    if (source.type == "spot") {
        const double outerRadians = std::clamp(source.spot.outerConeAngle, 1e-3, std::numbers::pi / 2);
        light.outerConeRadians = static_cast<float>(outerRadians);
        light.innerConeRadians = static_cast<float>(std::clamp(source.spot.innerConeAngle, 0.0, outerRadians));
    }
    return light;
}

}  // namespace

int lightOf(const tinygltf::Node& node) {
    return integerOr(member(member(node.extensions, "KHR_lights_punctual"), "light"), -1);
}

void readLights(const tinygltf::Model& model, const NodeOrder& order, Scene& scene) {
    for (const int node : order.shown) {
        const int index = lightOf(model.nodes[node]);
        if (index < 0) continue;
        const tinygltf::Light& source = model.lights[index];
        if ((source.type == "point" || source.type == "spot") && source.intensity > 0) {
            scene.lights.push_back(convertLight(source, order.sceneFromFile[node]));
        }
    }
}

}  // namespace sunfit::scene::gltf
