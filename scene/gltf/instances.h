// Where meshes are placed: nodes, EXT_mesh_gpu_instancing and skins.
#pragma once

#include "scene/gltf/buffers.h"
#include "scene/gltf/nodes.h"

namespace sunfit::scene::gltf {

/// For each of the file's meshes, the scene's meshes that its primitives became.
using MeshParts = std::vector<std::vector<uint32_t>>;

/// Fills in the scene's instances and skins; needs its meshes.
void readInstances(Buffers& buffers, const NodeOrder& order, const MeshParts& parts, Budget& geometryBytes,
                   Scene& scene);

}  // namespace sunfit::scene::gltf
