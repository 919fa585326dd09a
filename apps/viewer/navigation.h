// Moving the camera and the sun. Turning levels a camera that the scene had rolled.
#pragma once

#include "scene/view.h"

namespace sunfit::viewer {

/// Azimuth, from +Z toward +X, and elevation.
glm::dvec2 degreesOf(const glm::dvec3& direction);
glm::dvec3 directionOf(const glm::dvec2& degrees);

/// Adds to the azimuth and elevation of the eye as seen from the target, and moves the eye.
void orbit(scene::View& view, const glm::dvec2& degrees);
/// The same turn, but the target moves.
void lookAround(scene::View& view, const glm::dvec2& degrees);
/// Moves eye and target right, up and back.
void travel(scene::View& view, const glm::dvec3& meters);
/// Scales what is seen around the target by `factor`; close to the target, the camera pushes it ahead.
void zoom(scene::View& view, double factor);
void turnSun(scene::View& view, const glm::dvec2& degrees);

/// The height of the picture at a view distance.
double heightMetersAt(const scene::View& view, double distanceMeters);
inline double targetMeters(const scene::View& view) { return glm::distance(view.eye, view.target); }

}  // namespace sunfit::viewer
