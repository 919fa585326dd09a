// One run of the program: checked outputs, the loaded scene and a renderer for it.
#pragma once

#include <cstdio>
#include <mutex>

#include "apps/outputs.h"
#include "apps/subject.h"
#include "renderer/headless.h"
#include "renderer/renderer.h"

namespace sunfit::apps {

class Session {
public:
    /// Throws if any input is bad, having printed nothing.
    explicit Session(const Options& options);

    const Options& options() const { return options_; }
    const std::vector<scene::View>& views() const { return subject_.views; }
    const scene::Scene& scene() const { return subject_.scene; }
    renderer::Headless& headless() { return *headless_; }
    /// Of every command but bake.
    renderer::Renderer& renderer() { return *renderer_; }

    /// Prints for the user, at once.
    void report(std::string_view text) const;
    /// Each does nothing where the options ask for no such output.
    void writePicture(const scene::View& view, uint32_t channels, std::span<const uint8_t> pixels);
    void writeJson(std::string_view json);
    void addStatistics(const scene::View& view, const renderer::Statistics& statistics);

    /// Puts the outputs in place and prints the warnings, which wait so that a failure is the only line.
    void finish();

private:
    void loadSceneAndCreateDevice();
    std::filesystem::path picturePath(const scene::View& view) const;

    const Options& options_;
    Outputs outputs_;
    std::mutex validationMutex_;
    std::vector<std::string> validationMessages_;
    std::vector<std::pair<std::string, renderer::Statistics>> statistics_;
    Subject subject_;
    std::unique_ptr<renderer::Headless> headless_;
    std::optional<renderer::Renderer> renderer_;
};

}  // namespace sunfit::apps
