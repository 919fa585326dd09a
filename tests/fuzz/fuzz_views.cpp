// Any bytes as a views file.
#include "scene/finite.h"
#include "scene/views_file.h"
#include "tests/fuzz/harness.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace sunfit;
    fuzz::readAsFile("fuzzed.json", {data, size}, [](const std::filesystem::path& path) {
        const std::vector<scene::View> views = scene::loadViews(path, {});
        fuzz::expect(!views.empty(), "there is a view");
        for (const scene::View& view : views) {
            fuzz::expect(scene::isFinite(scene::worldFromCameraAxes(view)), "a camera has finite axes");
            fuzz::expect(!view.towardSun || std::abs(glm::length(*view.towardSun) - 1) < 1e-9,
                         "the sun has unit length");
        }
    });
    return 0;
}
