#include "scene/pose.h"

#include <algorithm>
#include <cmath>
#include <span>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "scene/finite.h"
#include "scene/input.h"

namespace sunfit::scene {
namespace {

/// Where a moment lies among a channel's keys.
struct KeyInterval {
    size_t before = 0;
    size_t after = 0;
    double fraction = 0;
    double lengthSeconds = 0;
};

KeyInterval findKeys(const std::vector<float>& keySeconds, double seconds) {
    const auto next = std::upper_bound(keySeconds.begin(), keySeconds.end(), seconds);
    if (next == keySeconds.begin()) return {};
    const auto before = static_cast<size_t>(next - keySeconds.begin()) - 1;
    if (next == keySeconds.end()) return {.before = before, .after = before};
    const double lengthSeconds = static_cast<double>(*next) - keySeconds[before];
    return {before, before + 1, (seconds - keySeconds[before]) / lengthSeconds, lengthSeconds};
}

std::vector<double> interpolate(const Channel& channel, const KeyInterval& keys) {
    const bool cubic = channel.interpolation == Interpolation::CubicSpline;
    const size_t floatsPerKey = channel.values.size() / channel.seconds.size();
    const size_t width = cubic ? floatsPerKey / 3 : floatsPerKey;
    const float* from = channel.values.data() + keys.before * floatsPerKey;
    const float* to = channel.values.data() + keys.after * floatsPerKey;
    const double t = channel.interpolation == Interpolation::Step ? 0 : keys.fraction;
    std::vector<double> result(width);
    for (size_t i = 0; i < width; ++i) {
        if (cubic) {
            const double tangents = (1 - t) * from[2 * width + i] - t * to[i];
            result[i] = glm::mix<double>(from[width + i], to[width + i], t * t * (3 - 2 * t)) +
                        keys.lengthSeconds * t * (1 - t) * tangents;
        } else {
            result[i] = glm::mix<double>(from[i], to[i], t);
        }
    }
    return result;
}

glm::dquat interpolateRotation(const Channel& channel, const KeyInterval& keys) {
    if (channel.interpolation != Interpolation::Linear) {
        return rotationFromXyzw(glm::make_vec4(interpolate(channel, keys).data()));
    }
    const auto rotationAt = [&](size_t key) { return rotationFromXyzw(glm::make_vec4(&channel.values[4 * key])); };
    return glm::slerp(rotationAt(keys.before), rotationAt(keys.after), keys.fraction);
}

/// The parts of a node that an animation moves.
struct NodeState {
    glm::dvec3 translation;
    glm::dquat rotation;
    glm::dvec3 scale;
    std::vector<float> morphWeights;
};

void applyChannel(const Channel& channel, double seconds, NodeState& state) {
    const KeyInterval keys = findKeys(channel.seconds, seconds);
    if (channel.property == AnimatedProperty::Rotation) {
        state.rotation = interpolateRotation(channel, keys);
        return;
    }
    const std::vector<double> value = interpolate(channel, keys);
    if (channel.property == AnimatedProperty::MorphWeights) {
        state.morphWeights.assign(value.begin(), value.end());
        return;
    }
    glm::dvec3& vector = channel.property == AnimatedProperty::Translation ? state.translation : state.scale;
    vector = {value[0], value[1], value[2]};
}

std::vector<NodeState> nodeStatesAt(const Scene& scene, std::optional<double> seconds) {
    std::vector<NodeState> states;
    states.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) {
        states.push_back({node.translation, node.rotation, node.scale, node.morphWeights});
    }
    if (!seconds) return states;
    for (const Channel& channel : scene.animation) applyChannel(channel, *seconds, states[channel.node]);
    return states;
}

template <typename Value>
void requireFinite(const Value& value, std::string_view kind, const std::string& name) {
    if (!isFinite(value)) fail("the pose of {} \"{}\" is not finite in single precision", kind, name);
}

std::vector<glm::dmat4> placeNodes(const Scene& scene, std::span<const NodeState> states) {
    std::vector<glm::dmat4> worldFromNode(scene.nodes.size());
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        const glm::dmat4 parentFromNode =
            node.parentFromNode.value_or(matrixFromTrs(states[i].translation, states[i].rotation, states[i].scale));
        worldFromNode[i] = node.parent == kNone ? parentFromNode : worldFromNode[node.parent] * parentFromNode;
        requireFinite(glm::mat4(worldFromNode[i]), "node", node.name);
    }
    return worldFromNode;
}

/// A skinned instance stands at its first joint, so that its joints' matrices stay small.
glm::dmat4 placeInstance(const Scene& scene, const Instance& instance, std::span<const glm::dmat4> worldFromNode) {
    if (instance.skin != kNone) {
        const uint32_t firstJoint = scene.skins[instance.skin].jointNodes.front();
        return glm::translate(glm::dmat4(1), glm::dvec3(worldFromNode[firstJoint][3])) * instance.nodeFromMesh;
    }
    return instance.node == kNone ? instance.nodeFromMesh : worldFromNode[instance.node] * instance.nodeFromMesh;
}

std::vector<glm::mat4> jointMatrices(const Skin& skin, std::span<const glm::dmat4> worldFromNode) {
    const glm::dvec3 anchorInWorld(worldFromNode[skin.jointNodes.front()][3]);
    const glm::dmat4 anchorFromWorld = glm::translate(glm::dmat4(1), -anchorInWorld);
    std::vector<glm::mat4> posedFromRest;
    posedFromRest.reserve(skin.jointNodes.size());
    for (size_t joint = 0; joint < skin.jointNodes.size(); ++joint) {
        posedFromRest.emplace_back(anchorFromWorld * worldFromNode[skin.jointNodes[joint]] * skin.jointFromMesh[joint]);
    }
    return posedFromRest;
}

Box boxAround(std::span<const glm::vec3> points) {
    Box box;
    for (const glm::vec3& point : points) box.grow(point);
    return box;
}

Box transformedBox(const glm::dmat4& worldFromMesh, const Box& boxInMesh) {
    Box box;
    for (int i = 0; i < 8; ++i) box.grow(glm::dvec3(worldFromMesh * glm::dvec4(boxInMesh.corner(i), 1)));
    return box;
}

}  // namespace

glm::dquat rotationFromXyzw(const glm::dvec4& xyzw) {
    return glm::normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

glm::dmat4 matrixFromTrs(const glm::dvec3& translation, const glm::dquat& rotation, const glm::dvec3& scale) {
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(rotation), scale);
}

Pose poseAt(const Scene& scene, std::optional<double> seconds) {
    const std::vector<NodeState> states = nodeStatesAt(scene, seconds);
    Pose pose{.worldFromNode = placeNodes(scene, states)};
    pose.worldFromMesh.reserve(scene.instances.size());
    for (uint32_t i = 0; i < scene.instances.size(); ++i) {
        const Instance& instance = scene.instances[i];
        const Mesh& mesh = scene.meshes[instance.mesh];
        pose.worldFromMesh.push_back(placeInstance(scene, instance, pose.worldFromNode));
        requireFinite(glm::mat4(pose.worldFromMesh.back()), "mesh", mesh.name);
        if (instance.skin == kNone && mesh.morphTargets.empty()) continue;

        Deformation& deformation = pose.deformations.emplace_back(Deformation{.instance = i});
        if (instance.skin != kNone) {
            deformation.posedFromRest = jointMatrices(scene.skins[instance.skin], pose.worldFromNode);
        }
        if (instance.node != kNone) deformation.morphWeights = states[instance.node].morphWeights;
        deformation.morphWeights.resize(mesh.morphTargets.size());
        requireFinite(deformation.posedFromRest, "mesh", mesh.name);
        requireFinite(deformation.morphWeights, "mesh", mesh.name);
    }
    return pose;
}

double animationSeconds(const Scene& scene) {
    double seconds = 0;
    for (const Channel& channel : scene.animation) {
        if (!channel.seconds.empty()) seconds = std::max<double>(seconds, channel.seconds.back());
    }
    return seconds;
}

std::vector<glm::vec3> deformedPositions(const Mesh& mesh, const Deformation& deformation) {
    std::vector<glm::vec3> positions = mesh.positions;
    for (size_t target = 0; target < deformation.morphWeights.size(); ++target) {
        const float weight = deformation.morphWeights[target];
        if (weight == 0) continue;
        const std::vector<glm::vec3>& offsets = mesh.morphTargets[target].positionOffsets;
        for (size_t vertex = 0; vertex < positions.size(); ++vertex) positions[vertex] += weight * offsets[vertex];
    }
    if (!deformation.posedFromRest.empty()) {
        for (size_t vertex = 0; vertex < positions.size(); ++vertex) {
            const glm::vec4 rest(positions[vertex], 1);
            glm::vec4 posed(0);
            for (size_t i = vertex * mesh.jointsPerVertex; i < (vertex + 1) * mesh.jointsPerVertex; ++i) {
                posed += mesh.weights[i] * (deformation.posedFromRest[mesh.joints[i]] * rest);
            }
            positions[vertex] = posed;
        }
    }
    requireFinite(positions, "mesh", mesh.name);
    return positions;
}

std::vector<Box> instanceBounds(const Scene& scene, const Pose& pose) {
    std::vector<Box> restBoxes;
    restBoxes.reserve(scene.meshes.size());
    for (const Mesh& mesh : scene.meshes) restBoxes.push_back(boxAround(mesh.positions));

    std::vector<Box> boxes(scene.instances.size());
    auto deformation = pose.deformations.begin();
    for (size_t i = 0; i < boxes.size(); ++i) {
        const uint32_t mesh = scene.instances[i].mesh;
        const bool deformed = deformation != pose.deformations.end() && deformation->instance == i;
        const Box inMesh =
            deformed ? boxAround(deformedPositions(scene.meshes[mesh], *deformation++)) : restBoxes[mesh];
        boxes[i] = transformedBox(pose.worldFromMesh[i], inMesh);
        requireFinite(glm::mat2x3(boxes[i].min, boxes[i].max), "mesh", scene.meshes[mesh].name);
    }
    return boxes;
}

Box sceneBounds(const Scene& scene, const Pose& pose) {
    Box bounds;
    for (const Box& box : instanceBounds(scene, pose)) {
        bounds.grow(box.min);
        bounds.grow(box.max);
    }
    return bounds;
}

}  // namespace sunfit::scene
