// glTF 2.0 files; docs/gltf.md says what is read.
#pragma once

#include <filesystem>

#include "scene/scene.h"

namespace sunfit::scene {

/// The default scene of a .gltf or .glb file. Throws std::runtime_error with one line that names the file and the
/// cause.
Scene loadGltf(const std::filesystem::path& path);

}  // namespace sunfit::scene
