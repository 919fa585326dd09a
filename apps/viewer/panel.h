// The panel at the window's left.
#pragma once

#include "apps/viewer/stage.h"

namespace sunfit::viewer {

void showPanel(State& state, const Stage& stage);

}  // namespace sunfit::viewer
