#include "scene/gltf/nodes.h"

#include <algorithm>

#include <glm/gtc/type_ptr.hpp>

#include "scene/gltf/lights.h"
#include "scene/input_limits.h"
#include "scene/pose.h"
#include "scene/views_file.h"

namespace sunfit::scene::gltf {
namespace {

std::vector<int> findParents(const tinygltf::Model& model) {
    std::vector<int> parents(model.nodes.size(), -1);
    for (size_t parent = 0; parent < model.nodes.size(); ++parent) {
        for (const int child : model.nodes[parent].children) {
            if (parents[child] >= 0) {
                fail("{} is a child of both node {} and node {}, so the nodes hold a cycle or a second parent",
                     describe("node", child, model.nodes[child].name), parents[child], parent);
            }
            parents[child] = static_cast<int>(parent);
        }
    }
    return parents;
}

/// Breadth first from the roots, which reaches every node that is not in or under a cycle.
std::vector<int> parentsFirst(const tinygltf::Model& model, const std::vector<int>& parents) {
    std::vector<int> order;
    for (size_t node = 0; node < parents.size(); ++node) {
        if (parents[node] < 0) order.push_back(static_cast<int>(node));
    }
    for (size_t i = 0; i < order.size(); ++i) {
        const std::vector<int>& children = model.nodes[order[i]].children;
        order.insert(order.end(), children.begin(), children.end());
    }
    if (order.size() < parents.size())
        fail("{} nodes are in or under a cycle of children", parents.size() - order.size());
    return order;
}

std::vector<int> findShown(const tinygltf::Model& model, const std::vector<int>& parents,
                           const std::vector<int>& order) {
    std::vector<bool> reached(parents.size(), model.scenes.empty());
    if (!model.scenes.empty()) {
        for (const int root : model.scenes[std::max(model.defaultScene, 0)].nodes) reached[root] = true;
    }
    std::vector<int> shown;
    for (const int node : order) {
        if (parents[node] >= 0 && reached[parents[node]]) reached[node] = true;
        if (reached[node]) shown.push_back(node);
    }
    std::sort(shown.begin(), shown.end());
    return shown;
}

Node convertNode(const tinygltf::Model& model, const tinygltf::Node& source) {
    Node node{.name = source.name};
    if (!source.matrix.empty()) node.parentFromNode = glm::dmat4(glm::dmat4x3(glm::make_mat4(source.matrix.data())));
    if (!source.translation.empty()) node.translation = glm::make_vec3(source.translation.data());
    if (!source.rotation.empty()) node.rotation = rotationFromXyzw(glm::make_vec4(source.rotation.data()));
    if (!source.scale.empty()) node.scale = glm::make_vec3(source.scale.data());
    if (source.mesh >= 0) {
        const std::vector<double>& weights =
            source.weights.empty() ? model.meshes[source.mesh].weights : source.weights;
        node.morphWeights.assign(weights.begin(), weights.end());
    }
    return node;
}

Camera convertCamera(const tinygltf::Camera& source, uint32_t node) {
    Camera camera{.node = node};
    if (source.type == "orthographic") {
        camera.orthoHeightMeters = 2 * std::abs(source.orthographic.ymag);
        camera.nearMeters = source.orthographic.znear;
        camera.farMeters = source.orthographic.zfar;
    } else {
        camera.fovDegrees = glm::degrees(source.perspective.yfov);
        camera.nearMeters = source.perspective.znear;
        if (source.perspective.zfar != 0) camera.farMeters = source.perspective.zfar;
    }
    return camera;
}

/// The shown node for which `indexOf` is lowest but not negative.
template <typename IndexOf>
std::optional<int> nodeWithFirst(const tinygltf::Model& model, const NodeOrder& order, const IndexOf& indexOf) {
    std::optional<int> first;
    for (const int node : order.shown) {
        const int index = indexOf(model.nodes[node]);
        if (index >= 0 && (!first || index < indexOf(model.nodes[*first]))) first = node;
    }
    return first;
}

void readCamera(const tinygltf::Model& model, const NodeOrder& order, Scene& scene) {
    const std::optional<int> node = nodeWithFirst(model, order, [](const tinygltf::Node& each) { return each.camera; });
    if (!node) return;
    const int index = model.nodes[*node].camera;
    const Camera camera = convertCamera(model.cameras[index], order.sceneFromFile[*node]);
    try {
        validateView(lensOf(camera));
        scene.camera = camera;
    } catch (const std::runtime_error& error) {
        scene.warnings.push_back(
            fmt::format("{} is ignored: {}", describe("camera", index, model.cameras[index].name), error.what()));
    }
}

/// The first directional light on any node but `taken`.
std::optional<Sun> readSun(const tinygltf::Model& model, const NodeOrder& order, uint32_t taken = kNone) {
    const auto directionalLight = [&](const tinygltf::Node& node) {
        if (order.sceneFromFile[&node - model.nodes.data()] == taken) return -1;
        const int light = lightOf(node);
        return light >= 0 && model.lights[light].type == "directional" ? light : -1;
    };
    const std::optional<int> node = nodeWithFirst(model, order, directionalLight);
    if (!node) return {};
    Sun sun{.node = order.sceneFromFile[*node]};
    const std::vector<double>& color = model.lights[directionalLight(model.nodes[*node])].color;
    if (!color.empty()) sun.color = glm::clamp(glm::make_vec3(color.data()), 0.0, 1.0);
    return sun;
}

}  // namespace

NodeOrder readNodes(const tinygltf::Model& model, Scene& scene) {
    const std::vector<int> parents = findParents(model);
    const std::vector<int> fileFromScene = parentsFirst(model, parents);
    NodeOrder order{std::vector<uint32_t>(parents.size()), findShown(model, parents, fileFromScene)};
    Budget weightBytes(kPosedBytes);
    scene.nodes.reserve(parents.size());
    for (const int index : fileFromScene) {
        order.sceneFromFile[index] = static_cast<uint32_t>(scene.nodes.size());
        Node& node = scene.nodes.emplace_back(convertNode(model, model.nodes[index]));
        if (parents[index] >= 0) node.parent = order.sceneFromFile[parents[index]];
        weightBytes.spend(node.morphWeights.size(), sizeof(float));
    }
    readCamera(model, order, scene);
    scene.sun = readSun(model, order);
    if (scene.sun) scene.secondSun = readSun(model, order, scene.sun->node);
    readLights(model, order, scene);
    return order;
}

}  // namespace sunfit::scene::gltf
