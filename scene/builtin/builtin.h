// Scenes that the program makes itself, the same every time.
#pragma once

#include <array>
#include <string_view>

#include "scene/view.h"

namespace sunfit::scene {

struct BuiltinScene {
    Scene scene;  ///< Its camera and sun are those of the first view.
    std::vector<View> views;
};

inline constexpr std::array kBuiltinNames = {"demo", "demo-night", "city", "city-night", "city10"};

/// Nothing for a name other than these:
/// - "demo": a village with foliage and walking figures. Views: lane, pergola, windmill, valley.
/// - "demo-night": that scene after dark, with 64 spot and point lights. The same views.
/// - "city": over three million triangles. Views: street, alley, rooftop, air.
/// - "city-night": that city after dark, with 252 point lights. The same views.
/// - "city10": that city, in the middle of one ten times as large that is made of the same meshes. The same views.
std::optional<BuiltinScene> builtinScene(std::string_view name);

}  // namespace sunfit::scene
