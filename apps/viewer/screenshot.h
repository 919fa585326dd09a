// Screenshots, which never replace a file.
#pragma once

#include "renderer/headless.h"

namespace sunfit::viewer {

/// Writes an RGBA image under the first free name of sunfit-001.png, sunfit-002.png and so on in the current folder,
/// and returns that name. Throws std::runtime_error with the cause.
std::string saveScreenshot(renderer::Headless& headless, const gpu::Image& image);

}  // namespace sunfit::viewer
