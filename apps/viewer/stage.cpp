#include "apps/viewer/stage.h"

#include "scene/views_file.h"

namespace sunfit::viewer {

Stage::Stage(renderer::Headless& headless, std::shared_ptr<sunfit_context> context, apps::Options options)
    : headless_(headless), context_(std::move(context)), source_(std::move(options)) {
    // The ground lies elsewhere for a view without a time, and playing gives the view one.
    if (source_.addGround) source_.view.seconds = source_.view.seconds.value_or(0);
    const std::string viewName = std::exchange(source_.viewName, "all").value_or("all");
    subject_ = apps::loadSubject(source_);
    firstView_ = viewName == "all" ? subject_.views.front() : apps::viewNamed(subject_.views, viewName);
    if (!subject_.isBuiltIn) source_.scene = std::filesystem::absolute(source_.scene);
    durationSeconds_ = scene::animationSeconds(subject_.scene);
    viewport_.emplace(headless_, subject_.scene, context_);
}

void Stage::refine(const Shot& shot) {
    scene::validateView(shot.view);
    try {
        viewport_->refine(shot);
    } catch (const std::exception&) {
        // The frame was recorded in part and never ran, so what the renderer believes of the GPU is false.
        viewport_.emplace(headless_, subject_.scene, context_);
        throw;
    }
}

}  // namespace sunfit::viewer
