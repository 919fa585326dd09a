// The node hierarchy, with its camera and sun.
#pragma once

#include "scene/gltf/document.h"
#include "scene/scene.h"

namespace sunfit::scene::gltf {

/// How the file's nodes map to the scene's, whose parents come first.
struct NodeOrder {
    std::vector<uint32_t> sceneFromFile;
    std::vector<int> shown;  ///< The file's nodes that its default scene reaches, in ascending order.
};

/// Fills in the scene's nodes, camera and sun. Every node is kept, since a joint may lie outside the default scene.
NodeOrder readNodes(const tinygltf::Model& model, Scene& scene);

}  // namespace sunfit::scene::gltf
