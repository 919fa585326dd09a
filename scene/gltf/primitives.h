// One glTF primitive as a triangle list.
#pragma once

#include "scene/gltf/buffers.h"
#include "scene/scene.h"

namespace sunfit::scene::gltf {

bool isPointsOrLines(const tinygltf::Primitive& primitive);

/// Spends the memory that the primitive's accessors declare, so that an oversized file fails before any decoding.
void budgetPrimitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive, Budget& geometryBytes);

/// All but the name and the material. Nothing, if the primitive has no positions or no whole triangle.
std::optional<Mesh> readPrimitive(Buffers& buffers, const tinygltf::Primitive& primitive);

}  // namespace sunfit::scene::gltf
