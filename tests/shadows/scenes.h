// Scenes that several tests use.
#pragma once

#include "scene/builtin/shapes.h"
#include "scene/view.h"

namespace sunfit::test {

/// An azimuth of 0 is toward +Z, and of 90 toward +X.
glm::dvec3 directionAt(double elevationDegrees, double azimuthDegrees);

/// A box, a pole, a ball and a floating roof within 6 m of the origin, on a level square.
void addYard(scene::Scene& scene, float groundSideMeters = 40);
scene::View yardView();

/// Moves, turns or mirrors all of the scene and the view together.
void transformWorld(scene::Scene& scene, scene::View& view, const glm::dmat4& newFromOld);

/// Hills with tilted boxes, balls and poles of many sizes on, above and under them; 60 m wide.
void addClutter(scene::Scene& scene, int seed);
/// From above the hills toward their middle.
scene::View clutterView(int seed);

/// A node that moves evenly from the origin, at 0 seconds, to `end` at 1.
uint32_t addMovingNode(scene::Scene& scene, const glm::vec3& end);

}  // namespace sunfit::test
