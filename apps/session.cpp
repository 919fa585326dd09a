#include "apps/session.h"

#include <future>

#include "apps/json.h"
#include "apps/muted.h"
#include "apps/progress.h"
#include "scene/input.h"
#include "scene/png.h"

namespace sunfit::apps {

Session::Session(const Options& options) : options_(options) {
    const bool intoFolder = options.output && options.outputIsFolder();
    if (intoFolder) outputs_.expectFolder(*options.output);
    for (const auto& path : {intoFolder ? std::nullopt : options.output, options.statisticsFile, options.jsonFile}) {
        if (path) outputs_.expectFile(*path);
    }
    loadSceneAndCreateDevice();
    if (intoFolder) {
        for (const scene::View& view : views()) outputs_.expectFile(picturePath(view));
    }
    report(fmt::format("Device: {}\n", headless_->name()));
    if (options.command != Command::Bake) renderer_.emplace(*headless_, subject_.scene);
}

void Session::loadSceneAndCreateDevice() {
    renderer::HeadlessOptions device{.deviceName = options_.deviceName};
    if (options_.validate) {
        device.onValidationMessage = [this](const std::string& message) {
            const std::scoped_lock lock(validationMutex_);
            validationMessages_.push_back(message);
        };
    }
    const ProgressBar bar("Loading");
    const MutedStandardError muted;
    auto created = std::async(std::launch::async, [&] { return std::make_unique<renderer::Headless>(device); });
    subject_ = loadSubject(options_);
    headless_ = created.get();
}

std::filesystem::path Session::picturePath(const scene::View& view) const {
    return options_.outputIsFolder() ? *options_.output / (view.name + ".png") : *options_.output;
}

void Session::report(std::string_view text) const {
    std::FILE* stream = outputs_.takeStandardOutput() ? stderr : stdout;
    std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
}

void Session::writePicture(const scene::View& view, uint32_t channels, std::span<const uint8_t> pixels) {
    if (!options_.output) return;
    const std::vector<uint8_t> png =
        scene::encodePng(options_.settings.width, options_.settings.height, channels, pixels);
    outputs_.write(picturePath(view), {reinterpret_cast<const char*>(png.data()), png.size()});
}

void Session::writeJson(std::string_view json) {
    if (options_.jsonFile) outputs_.write(*options_.jsonFile, json);
}

void Session::addStatistics(const scene::View& view, const renderer::Statistics& statistics) {
    if (options_.statisticsFile) statistics_.emplace_back(view.name, statistics);
}

void Session::finish() {
    if (options_.statisticsFile) {
        outputs_.write(*options_.statisticsFile, statisticsJson(headless_->name(), statistics_));
    }
    // The layers report leaks as the device goes.
    renderer_.reset();
    headless_.reset();
    if (!validationMessages_.empty()) {
        for (const std::string& message : validationMessages_) fmt::print(stderr, "{}\n", message);
        scene::fail("the validation layers gave {} messages", validationMessages_.size());
    }
    outputs_.commit();
    for (const std::string& warning : subject_.scene.warnings) fmt::print(stderr, "sunfit: warning: {}\n", warning);
}

}  // namespace sunfit::apps
