#include "apps/viewer/viewer.h"

#include "apps/program.h"
#include "apps/viewer/command.h"
#include "apps/viewer/panel.h"
#include "apps/viewer/screenshot.h"
#include "scene/input.h"

namespace sunfit::viewer {
namespace {

/// Dear ImGui measures a box in one frame and places it in the next.
constexpr uint32_t kFramesToSettle = 3;
constexpr double kNoticeSeconds = 4;
constexpr double kErrorSeconds = 12;
constexpr double kLongSleepSeconds = 3600;
/// After a stall, a key that is held does not throw the camera out of the scene.
constexpr double kLongestStepSeconds = 0.5;

void print(const std::string& line) {
    std::puts(line.c_str());
    std::fflush(stdout);
}

}  // namespace

Viewer::Viewer(Window& window, renderer::Headless& headless, const apps::Options& options, std::string program)
    : window_(window),
      headless_(headless),
      program_(std::move(program)),
      context_(renderer::createContext(headless)),
      swapchain_(headless, window),
      canvas_(headless) {
    auto stage = std::make_unique<Stage>(headless, context_, options);
    const Shot shot{stage->firstView(), options.settings};
    adopt(std::move(stage), shot);
    glfwShowWindow(window.handle());
    print("Device: " + headless.name());
}

void Viewer::run() {
    double lastSeconds = glfwGetTime();
    while (glfwWindowShouldClose(window_.handle()) == GLFW_FALSE && !state_.requests.quit) {
        // Time spent asleep moves neither the camera nor the animation.
        const double sleepSeconds = secondsToSleep();
        const double waitedSeconds = window_.collectEvents(sleepSeconds);
        const double nowSeconds = glfwGetTime();
        const double stepSeconds =
            nowSeconds - std::exchange(lastSeconds, nowSeconds) - (sleepSeconds > 0 ? waitedSeconds : 0);

        if (window_.hasEvents()) framesOwed_ = kFramesToSettle;
        if (announcedOpening_ && (--framesBeforeOpening_ == 0 || window_.hasEvents())) {
            attempt([&] { open(*std::exchange(announcedOpening_, {})); });
        }
        window_.beginFrame();
        takeInput(std::min(stepSeconds, kLongestStepSeconds));
        serveRequests();
        // Drawing waits until the input has been caught up with.
        if (window_.hasEvents() || ImGui::GetIO().DisplaySize.x * ImGui::GetIO().DisplaySize.y == 0) {
            ImGui::EndFrame();
            continue;
        }
        if (state_.keepDrawing) stage_->viewport().restart();
        refine();
        present();
    }
}

double Viewer::secondsToSleep() const {
    if (window_.hasEvents()) return 0;
    if (const glm::uvec2 size = window_.sizePixels(); size.x == 0 || size.y == 0) return kLongSleepSeconds;
    if (framesOwed_ > 0 || announcedOpening_ || state_.keepDrawing || !stage_->viewport().isRefined(state_.shot))
        return 0;
    return notice_ ? std::max(noticeEndSeconds_ - glfwGetTime(), 0.0) : kLongSleepSeconds;
}

void Viewer::takeInput(double seconds) {
    Shot& shot = state_.shot;
    if (const ImVec2 size = ImGui::GetIO().DisplaySize; size.x * size.y > 0) {
        shot.settings.width = static_cast<uint32_t>(size.x);
        shot.settings.height = static_cast<uint32_t>(size.y);
    }
    state_.playing &= stage_->durationSeconds() > 0;
    if (state_.playing)
        shot.view.seconds = std::fmod(shot.view.seconds.value_or(0) + seconds, stage_->durationSeconds());
    controls_.apply(state_, *stage_, seconds);
    showPanel(state_, *stage_);
    if (!shot.withMaps && !shot.withTiles) state_.enlargedMapCell.reset();
    if (auto file = window_.takeDroppedFile()) state_.requests.opening = {std::move(*file), stage_->source().addGround};
}

void Viewer::serveRequests() {
    Requests& requests = state_.requests;
    if (std::exchange(requests.screenshot, false)) attempt([&] { takeScreenshot(); });
    if (std::exchange(requests.copyCommand, false)) copyCommand();
    if (requests.opening) {
        // Loading holds up the window, so the notice is shown first.
        announcedOpening_ = std::exchange(requests.opening, {});
        framesBeforeOpening_ = kFramesToSettle;
        notify({"Loading " + scene::oneLine(announcedOpening_->scene)});
    }
}

/// A shot that cannot be drawn, such as one whose maps the device has no room for, gives way to the last that could.
void Viewer::refine() {
    if (stage_->viewport().isRefined(state_.shot)) return;
    if (!attempt([&] { stage_->refine(state_.shot); })) {
        lastDrawn_.settings.width = state_.shot.settings.width;
        lastDrawn_.settings.height = state_.shot.settings.height;
        state_.shot = lastDrawn_;
        stage_->refine(state_.shot);
    }
    lastDrawn_ = state_.shot;
    // Whatever moved the picture may go on doing so.
    framesOwed_ = std::max(framesOwed_, 2U);
}

void Viewer::present() {
    if (glfwGetTime() >= noticeEndSeconds_) notice_.reset();
    showOverlays(state_, stage_->viewport(), headless_.name());
    if (notice_) showNotice(state_, *notice_);
    ImGui::Render();
    const bool shown = swapchain_.present(canvas_.draw(state_, stage_->viewport(), ImGui::GetDrawData()));
    framesOwed_ = shown ? std::max(framesOwed_, 1U) - 1 : kFramesToSettle;
}

void Viewer::open(const Opening& opening) {
    apps::Options options = stage_->source();
    const bool onlyGroundChanges = opening.scene == options.scene && opening.addGround != options.addGround;
    if (!onlyGroundChanges) options = {.scene = opening.scene, .deviceName = options.deviceName};
    options.addGround = opening.addGround;
    options.settings = state_.shot.settings;
    auto stage = std::make_unique<Stage>(headless_, context_, options);

    Shot shot = state_.shot;
    if (!onlyGroundChanges) {
        shot.view = stage->firstView();
        shot.frozenCamera.reset();
    }
    if (!shot.view.seconds) shot.view.seconds = stage->firstView().seconds;
    adopt(std::move(stage), shot);
    notify({"Opened " + scene::oneLine(opening.scene)});
    print(notice_->text);
}

/// The scene in the window stays until the new one has been drawn.
void Viewer::adopt(std::unique_ptr<Stage> stage, Shot shot) {
    stage->refine(shot);
    stage_ = std::move(stage);
    lastDrawn_ = state_.shot = std::move(shot);
    framesOwed_ = kFramesToSettle;
    const std::string name = std::filesystem::path(stage_->source().scene).filename();
    glfwSetWindowTitle(window_.handle(), (name + " - sunfit").c_str());
    for (const std::string& warning : stage_->subject().scene.warnings) apps::reportFailure("warning: " + warning);
}

void Viewer::takeScreenshot() {
    stage_->viewport().forgetHistory(state_.shot);
    while (!stage_->viewport().isRefined(state_.shot)) refine();
    notify({"Saved " + saveScreenshot(headless_, canvas_.draw(state_, stage_->viewport(), nullptr))});
    print(notice_->text);
}

void Viewer::copyCommand() {
    stage_->viewport().forgetHistory(state_.shot);
    const std::string command = renderCommand(program_, stage_->source(), state_.shot.view, state_.shot.settings);
    ImGui::SetClipboardText(command.c_str());
    notify({"Copied: " + command});
    print(command);
}

bool Viewer::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        notify({scene::oneLine(error.what()), true});
        apps::reportFailure(error.what());
        return false;
    }
}

void Viewer::notify(Notice notice) {
    noticeEndSeconds_ = glfwGetTime() + (notice.isError ? kErrorSeconds : kNoticeSeconds);
    notice_ = std::move(notice);
    framesOwed_ = kFramesToSettle;
}

}  // namespace sunfit::viewer
