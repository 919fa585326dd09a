// What sun shadows cost in Filament: the time of a frame with them, minus that of one without.
#include <algorithm>
#include <chrono>
#include <fstream>

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include "bench/filament/stage.h"
#include "scene/builtin/builtin.h"
#include "scene/framing.h"
#include "scene/gltf/load.h"
#include "scene/input.h"
#include "scene/png.h"
#include "scene/views_file.h"

namespace sunfit::bench {
namespace {

constexpr uint32_t kWarmUpFrames = 5;

struct Options {
    std::string scene;
    std::string viewsFile;
    std::string pictureFile;
    uint32_t frames = 50;
    FilamentSettings settings;
};

/// Frames of one kind run together, since Filament frees shadow maps that go unused.
double medianMilliseconds(FilamentStage& stage, bool shadows, uint32_t frames) {
    for (uint32_t i = 0; i < kWarmUpFrames; ++i) stage.draw(shadows);
    std::vector<double> times(frames);
    for (double& milliseconds : times) {
        const auto start = std::chrono::steady_clock::now();
        stage.draw(shadows);
        milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    std::sort(times.begin(), times.end());
    return (times[(frames - 1) / 2] + times[frames / 2]) / 2;
}

void writePicture(const std::string& path, const scene::Image& image) {
    const std::vector<uint8_t> png = scene::encodePng(image.width, image.height, 4, image.rgba);
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char*>(png.data()), static_cast<std::streamsize>(png.size()));
    if (!file.flush()) scene::fail("{}: cannot be written", path);
}

void run(const Options& options) {
    std::optional<scene::BuiltinScene> subject = scene::builtinScene(options.scene);
    if (!subject) subject = {.scene = scene::loadGltf(options.scene)};
    const scene::Pose pose = scene::poseAt(subject->scene, std::nullopt);
    std::vector<scene::View>& views = subject->views;
    if (views.empty()) {
        const double aspect = static_cast<double>(options.settings.width) / options.settings.height;
        views.emplace_back(scene::defaultView(subject->scene, pose, aspect)).name = "default";
    }
    if (!options.viewsFile.empty()) views = scene::loadViews(options.viewsFile, {.towardSun = views.front().towardSun});

    FilamentStage stage(subject->scene, pose, options.settings);
    fmt::print("{:<16} {:>10} {:>10} {:>10}\n", "view", "with ms", "without ms", "shadows ms");
    for (const scene::View& view : views) {
        if (!view.towardSun) scene::fail("view \"{}\" has no sun", view.name);
        stage.look(view);
        const double with = medianMilliseconds(stage, true, options.frames);
        if (&view == &views.front() && !options.pictureFile.empty()) writePicture(options.pictureFile, stage.picture());
        const double without = medianMilliseconds(stage, false, options.frames);
        fmt::print("{:<16} {:>10.3f} {:>10.3f} {:>10.3f}\n", view.name, with, without, with - without);
        std::fflush(stdout);
    }
}

int parseAndRun(int argc, char** argv) {
    Options options;
    FilamentSettings& settings = options.settings;
    std::vector<uint32_t> size{settings.width, settings.height};
    CLI::App app("Times Filament's frames with and without sun shadows.");
    app.option_defaults()->always_capture_default();
    app.add_option("scene", options.scene, "A glTF file or the name of a built-in scene")->required();
    app.add_option("--views", options.viewsFile, "A views file");
    app.add_option("--size", size, "Pixels, as WxH")->delimiter('x')->expected(2)->check(CLI::Range(1, 16384));
    app.add_option("--cascades", settings.cascadeCount, "Filament has at most 4")->check(CLI::Range(1, 4));
    app.add_option("--resolution", settings.resolution, "Texels along a map's side")
        ->check(CLI::IsMember({256, 512, 1024, 2048, 4096, 8192}));
    app.add_option("--split-weight", settings.logWeight, "0 splits evenly, 1 logarithmically")
        ->check(CLI::Range(0.0, 1.0));
    app.add_option("--frames", options.frames, "Timed frames of each kind")->check(CLI::Range(1, 100000));
    app.add_option("-o", options.pictureFile, "A PNG file for the first view");
    CLI11_PARSE(app, argc, argv);
    settings.width = size[0];
    settings.height = size[1];
    run(options);
    return 0;
}

}  // namespace
}  // namespace sunfit::bench

int main(int argc, char** argv) {
    try {
        return sunfit::bench::parseAndRun(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "sunfit-filament: %s\n", error.what());
        return 1;
    }
}
