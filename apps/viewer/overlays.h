// Text over the picture: timings, the wipe's names, the maps' captions and the last notice.
#pragma once

#include "apps/viewer/viewport.h"

namespace sunfit::viewer {

struct Notice {
    std::string text;
    bool isError = false;
};

/// `viewport` has a sample of the state's shot.
void showOverlays(const State& state, Viewport& viewport, const std::string& deviceName);
void showNotice(const State& state, const Notice& notice);

}  // namespace sunfit::viewer
