// Street and garden furniture. Each stands on its origin.
#pragma once

#include "scene/builtin/model.h"

namespace sunfit::scene {

inline constexpr float kFencePanelMeters = 2;

/// Runs along +X from a post at the origin.
Model fencePanel(float picketSpacingMeters);

/// Two rows of columns along Z, under rafters and a flowering vine.
Model pergola(float widthMeters, float lengthMeters);

/// A sagging wire.
Model wire(const glm::vec3& from, const glm::vec3& to);

/// The point of that wire at `share` of the way.
glm::vec3 onWire(const glm::vec3& from, const glm::vec3& to, float share);

/// A wire hung with coloured pennants.
Model bunting(const glm::vec3& from, const glm::vec3& to);

inline constexpr float kLampPostMeters = 5;
/// The bottom of its lantern.
inline constexpr glm::vec3 kLantern(0.75F, 3.55F, 0);

/// Its lantern hangs toward +X.
Model lampPost();

/// Faces +Z.
Model bench();

/// A table with two stools under a striped parasol.
Model cafeTable(const glm::vec3& parasolColor);

/// A flowering bush in a clay pot.
Model pottedBush(int seed, const glm::vec3& flowerColor);

/// Drives along Z.
Model car(const glm::vec3& color);

}  // namespace sunfit::scene
