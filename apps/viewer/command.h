// A picture as a command line.
#pragma once

#include "apps/options.h"
#include "scene/view.h"

namespace sunfit::viewer {

/// The options for this view in full precision, and for the settings that are not the defaults. Pictures of one scene
/// differ only if these do.
std::string pictureOptions(const scene::View& view, const renderer::Settings& settings);

/// A line for a POSIX shell. `source` names the scene, its ground and the device.
std::string renderCommand(const std::string& program, const apps::Options& source, const scene::View& view,
                          const renderer::Settings& settings);

}  // namespace sunfit::viewer
