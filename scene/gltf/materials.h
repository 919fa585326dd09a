// glTF materials and their textures.
#pragma once

#include "scene/gltf/document.h"
#include "scene/scene.h"

namespace sunfit::scene::gltf {

/// The file's material `index`, or glTF's default for -1. Its textures name the file's images.
Material readMaterial(const tinygltf::Model& model, int index, std::vector<std::string>& warnings);

}  // namespace sunfit::scene::gltf
