// The materials of the built-in scenes. Their textures are nearly white, and vertex colours tint them.
#pragma once

#include "scene/scene.h"

namespace sunfit::scene {

/// Textured surfaces take UVs in metres; the cut-outs (Leaves, Blades) take 0 to 1 across a card.
enum class Surface : uint32_t { Plain, Cloth, Gloss, Plaster, Stone, Paving, Tiles, Wood, Ground, Leaves, Blades };

struct Paint {
    Surface surface = Surface::Plain;
    glm::vec3 color{1};  ///< Linear.
};

/// The linear colour for an sRGB one written as 0xRRGGBB.
glm::vec3 rgb(uint32_t hex);

/// A scene with nothing in it but one material for each Surface, in that order.
Scene sceneWithSurfaces();

}  // namespace sunfit::scene
