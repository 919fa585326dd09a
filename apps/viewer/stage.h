// A loaded scene and the viewport that draws it.
#pragma once

#include "apps/subject.h"
#include "apps/viewer/viewport.h"
#include "renderer/headless.h"

namespace sunfit::viewer {

class Stage {
public:
    /// Throws std::runtime_error with one line that names what is wrong.
    Stage(renderer::Headless& headless, std::shared_ptr<sunfit_context> context, apps::Options options);

    /// The options that load it again, from any folder.
    const apps::Options& source() const { return source_; }
    const apps::Subject& subject() const { return subject_; }
    const scene::View& firstView() const { return firstView_; }
    /// Zero where nothing is animated.
    double durationSeconds() const { return durationSeconds_; }
    Viewport& viewport() { return *viewport_; }

    /// As Viewport::refine, but usable after it has thrown.
    void refine(const Shot& shot);

private:
    renderer::Headless& headless_;
    std::shared_ptr<sunfit_context> context_;
    apps::Options source_;
    apps::Subject subject_;
    scene::View firstView_;
    double durationSeconds_ = 0;
    std::optional<Viewport> viewport_;
};

}  // namespace sunfit::viewer
