// A village on a late afternoon.
#pragma once

#include "scene/builtin/builtin.h"

namespace sunfit::scene {

/// Without the camera and sun nodes.
BuiltinScene demoScene();

/// Where its lamp posts stand, and the ends of the strings that hang from them.
std::array<glm::vec3, 3> demoLampPosts();
std::vector<std::pair<glm::vec3, glm::vec3>> demoStrings();

}  // namespace sunfit::scene
