// What the two executables, sunfit and sunfit-view, share.
#pragma once

#include <functional>

#include "apps/options.h"

namespace sunfit::apps {

inline constexpr const char* kNoDisplay =
    "view needs a display, and none answers; to write a picture instead, use: sunfit render SCENE -o FILE.png";

/// Prints one line on standard error.
void reportFailure(std::string_view cause);

/// Parses the command line and runs it. Returns the exit status, having reported whatever was thrown.
int runProgram(int argumentCount, const char* const* arguments, const std::function<void(const Options&)>& run);

/// Replaces this process by the viewer, which is apart so that the other commands need no window libraries.
[[noreturn]] void becomeViewer(char* const* arguments);

}  // namespace sunfit::apps
