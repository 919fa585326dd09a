// A widget for each row of the table of settings.
#pragma once

#include "apps/settings_table.h"

namespace sunfit::viewer {

void editSettings(const apps::SettingGroup& group, renderer::Settings& settings);

/// A number from `least` to `most` that changes by a share of itself as it is dragged, and can be typed.
bool dragAmount(const char* label, double& value, double least, double most, const char* format);

/// Shown while the mouse is over the last widget.
void explain(const char* text);

}  // namespace sunfit::viewer
