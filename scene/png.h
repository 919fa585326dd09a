// Pictures in and out.
#pragma once

#include <filesystem>
#include <span>

#include "scene/scene.h"

namespace sunfit::scene {

/// A PNG or JPEG image, as RGBA. Throws std::runtime_error with the cause.
Image decodeImage(std::span<const uint8_t> encoded);

/// As `decodeImage`; an error names the file.
Image readImage(const std::filesystem::path& path);

/// `pixels` holds `channels` bytes a pixel (1 grey, 3 RGB, 4 RGBA), top row first.
std::vector<uint8_t> encodePng(uint32_t width, uint32_t height, uint32_t channels, std::span<const uint8_t> pixels);

}  // namespace sunfit::scene
