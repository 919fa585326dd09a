// The spot and point lights of KHR_lights_punctual.
#pragma once

#include "scene/gltf/nodes.h"

namespace sunfit::scene::gltf {

/// The index of the node's light in the file, or -1.
int lightOf(const tinygltf::Node& node);

/// Adds a light for each shown node that has one which shines.
void readLights(const tinygltf::Model& model, const NodeOrder& order, Scene& scene);

}  // namespace sunfit::scene::gltf
