#include "scene/gltf/animation.h"

#include <glm/gtc/quaternion.hpp>

#include "scene/finite.h"
#include "scene/gltf/accessors.h"

namespace sunfit::scene::gltf {
namespace {

std::optional<AnimatedProperty> readProperty(const std::string& path) {
    if (path == "translation") return AnimatedProperty::Translation;
    if (path == "rotation") return AnimatedProperty::Rotation;
    if (path == "scale") return AnimatedProperty::Scale;
    if (path == "weights") return AnimatedProperty::MorphWeights;
    return {};
}

Interpolation readInterpolation(const std::string& name) {
    if (name == "STEP") return Interpolation::Step;
    if (name == "CUBICSPLINE") return Interpolation::CubicSpline;
    if (name != "LINEAR") fail("interpolation \"{}\" is unknown", name);
    return Interpolation::Linear;
}

size_t floatsPerValue(const tinygltf::Model& model, const tinygltf::Node& node, AnimatedProperty property) {
    if (property != AnimatedProperty::MorphWeights) return property == AnimatedProperty::Rotation ? 4 : 3;
    size_t targets = 0;
    if (node.mesh < 0) return targets;
    for (const tinygltf::Primitive& primitive : model.meshes[node.mesh].primitives) {
        targets = std::max(targets, primitive.targets.size());
    }
    return targets;
}

void readKeys(Buffers& buffers, const tinygltf::AnimationSampler& sampler, size_t width, Budget& geometryBytes,
              Channel& channel) {
    channel.interpolation = readInterpolation(sampler.interpolation);
    const size_t keys = buffers.model().accessors[sampler.input].count;
    const size_t floatsPerKey = width * (channel.interpolation == Interpolation::CubicSpline ? 3 : 1);
    geometryBytes.spend(keys, (1 + floatsPerKey) * sizeof(float));

    const size_t components = channel.property == AnimatedProperty::MorphWeights ? 1 : width;
    const size_t outputs = buffers.model().accessors[sampler.output].count;
    if (keys == 0) fail("has no keys");
    if (outputs * components != keys * floatsPerKey) {
        fail("{} keys need {} output elements, but there are {}", keys, keys * floatsPerKey / components, outputs);
    }
    channel.seconds = readFloats(buffers, sampler.input, 1);
    channel.values = readFloats(buffers, sampler.output, components);
    if (!std::is_sorted(channel.seconds.begin(), channel.seconds.end())) fail("the key times run backwards");
}

/// glTF forbids a matrix on an animated node, but exporters write one and viewers animate it.
void splitMatrix(Node& node) {
    if (!node.parentFromNode) return;
    const glm::dmat3 axes(*node.parentFromNode);
    node.translation = (*node.parentFromNode)[3];
    node.scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    if (glm::determinant(axes) < 0) node.scale.x = -node.scale.x;
    const glm::dmat3 unitAxes(axes[0] / node.scale.x, axes[1] / node.scale.y, axes[2] / node.scale.z);
    if (isFinite(unitAxes)) node.rotation = glm::normalize(glm::quat_cast(unitAxes));
    node.parentFromNode.reset();
}

}  // namespace

void readAnimation(Buffers& buffers, const NodeOrder& order, Budget& geometryBytes, Scene& scene) {
    const tinygltf::Model& model = buffers.model();
    if (model.animations.empty()) return;
    const tinygltf::Animation& animation = model.animations.front();
    for (const tinygltf::AnimationChannel& source : animation.channels) {
        const std::optional<AnimatedProperty> property = readProperty(source.target_path);
        if (!property || source.target_node < 0) continue;
        const size_t width = floatsPerValue(model, model.nodes[source.target_node], *property);
        if (width == 0) continue;

        Channel channel{.node = order.sceneFromFile[source.target_node], .property = *property};
        withContext(fmt::format("{}, sampler {}", describe("animation", 0, animation.name), source.sampler), [&] {
            if (static_cast<size_t>(source.sampler) >= animation.samplers.size()) {
                fail("out of range for {} samplers", animation.samplers.size());
            }
            readKeys(buffers, animation.samplers[source.sampler], width, geometryBytes, channel);
        });
        if (*property != AnimatedProperty::MorphWeights) splitMatrix(scene.nodes[channel.node]);
        scene.animation.push_back(std::move(channel));
    }
}

}  // namespace sunfit::scene::gltf
