// The images that a scene's materials use.
#pragma once

#include "scene/gltf/buffers.h"
#include "scene/scene.h"

namespace sunfit::scene::gltf {

/// Decodes the file's images that the scene's materials name, and renumbers those references to `scene.images`.
/// An image that cannot be read or decoded gets a warning, and its references become kNone.
void readImages(const Document& document, Buffers& buffers, Scene& scene);

}  // namespace sunfit::scene::gltf
