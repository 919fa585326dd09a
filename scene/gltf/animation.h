// The file's first animation.
#pragma once

#include "scene/gltf/buffers.h"
#include "scene/gltf/nodes.h"

namespace sunfit::scene::gltf {

/// Needs the scene's nodes. Channels that drive anything but a node's transform or morph weights are left out.
void readAnimation(Buffers& buffers, const NodeOrder& order, Budget& geometryBytes, Scene& scene);

}  // namespace sunfit::scene::gltf
