// Views that a user wrote: the views file, and the checks that it shares with the command line.
#pragma once

#include <filesystem>

#include "scene/view.h"

namespace sunfit::scene {

/// The views in the file, at least one, each valid. A view needs its name, eye and target, has +Y up, and takes
/// whatever else it leaves out from `defaults`. Throws std::runtime_error with one line: the file, view and cause.
std::vector<View> loadViews(const std::filesystem::path& path, const View& defaults);

/// Throws std::runtime_error unless the view can be rendered. The message starts with the key at fault (eye, target,
/// up, fov, ortho, near, far, sun or time) and gives its value.
void validateView(const View& view);

/// `towardSun` at unit length, however long or short it is. Throws as `validateView` if it is zero or not finite.
glm::dvec3 unitSunDirection(const glm::dvec3& towardSun);

}  // namespace sunfit::scene
