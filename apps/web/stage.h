// A scene on one of the page's devices. The page holds the view, fetches the files and paces the frames.
#pragma once

#include "apps/subject.h"
#include "renderer/renderer.h"
#include "renderer/web_backend.h"

namespace sunfit::web {

/// Failures throw an exception with one line that names the cause, and leave the stage as it was.
class Stage {
public:
    explicit Stage(std::unique_ptr<renderer::WebBackend> backend);

    /// Takes the options of `sunfit render`.
    void configure(const std::vector<std::string>& options);
    const apps::Options& options() const { return options_; }
    /// Why the API cannot draw with these settings; empty if it can.
    std::string refusalOf(const renderer::Settings& settings) const;

    /// `scene` is a built-in name or a path, and `viewsFile` is where the file that the options name has been put.
    void open(const std::string& scene, const std::string& viewsFile);
    void close();
    const apps::Subject& subject() const { return opened().subject; }

    /// Adds one sample to the picture. Returns its RGBA texture, which has the first row on top.
    uintptr_t draw(const scene::View& view, glm::uvec2 size, uint32_t sample);
    /// From the texels of that texture.
    std::vector<uint8_t> encodePng(std::span<const uint8_t> texels) const;

private:
    struct Opened {
        apps::Subject subject;
        std::unique_ptr<renderer::Renderer> renderer;
        renderer::Targets targets;
    };

    Opened& opened() const;
    const gpu::Image& maskAsPicture();

    std::unique_ptr<renderer::WebBackend> backend_;
    std::shared_ptr<sunfit_context> context_;
    apps::Options options_;
    std::unique_ptr<Opened> opened_;
};

}  // namespace sunfit::web
