#include "scene/png.h"

#include <cassert>
#include <memory>

#include <stb_image.h>
#include <stb_image_write.h>

#include "scene/input.h"

namespace sunfit::scene {

Image decodeImage(std::span<const uint8_t> encoded) {
    if (encoded.size() > std::numeric_limits<int>::max()) fail("the image file is larger than 2 GiB");
    int width = 0;
    int height = 0;
    const std::unique_ptr<uint8_t, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(encoded.data(), static_cast<int>(encoded.size()), &width, &height, nullptr, 4),
        stbi_image_free);
    if (!pixels || width == 0 || height == 0) fail("the image is damaged, or its format is not supported");
    return {.width = static_cast<uint32_t>(width),
            .height = static_cast<uint32_t>(height),
            .rgba = {pixels.get(), pixels.get() + size_t{4} * width * height}};
}

Image readImage(const std::filesystem::path& path) {
    return withContext(path.string(), [&] { return decodeImage(readFile(path)); });
}

std::vector<uint8_t> encodePng(uint32_t width, uint32_t height, uint32_t channels, std::span<const uint8_t> pixels) {
    assert(pixels.size() == size_t{width} * height * channels);
    std::vector<uint8_t> png;
    const auto append = [](void* context, void* data, int size) {
        auto& output = *static_cast<std::vector<uint8_t>*>(context);
        output.insert(output.end(), static_cast<uint8_t*>(data), static_cast<uint8_t*>(data) + size);
    };
    if (stbi_write_png_to_func(append, &png, static_cast<int>(width), static_cast<int>(height),
                               static_cast<int>(channels), pixels.data(), 0) == 0) {
        fail("cannot encode a PNG of {}x{} pixels", width, height);
    }
    return png;
}

}  // namespace sunfit::scene
