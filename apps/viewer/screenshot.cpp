#include "apps/viewer/screenshot.h"

#include "scene/input.h"
#include "scene/png.h"

namespace sunfit::viewer {

std::string saveScreenshot(renderer::Headless& headless, const gpu::Image& image) {
    const std::vector<uint8_t> png = scene::encodePng(image.desc().width, image.desc().height, 4, headless.read(image));
    for (uint32_t number = 1;; ++number) {
        std::string name = fmt::format("sunfit-{:03}.png", number);
        // Creating it exclusively leaves no moment in which another viewer could take the same name.
        std::FILE* file = std::fopen(name.c_str(), "wbx");
        if (file == nullptr && errno == EEXIST) continue;
        const bool written = file != nullptr && std::fwrite(png.data(), 1, png.size(), file) == png.size();
        if (file != nullptr && std::fclose(file) == 0 && written) return name;

        const std::string cause = std::generic_category().message(errno);
        if (file != nullptr) std::remove(name.c_str());
        scene::fail("cannot write {}: {}", name, cause);
    }
}

}  // namespace sunfit::viewer
