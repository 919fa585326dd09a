// The viewer's loop: input, then a sample, then the window.
#pragma once

#include "apps/viewer/canvas.h"
#include "apps/viewer/controls.h"
#include "apps/viewer/overlays.h"
#include "apps/viewer/swapchain.h"

namespace sunfit::viewer {

class Viewer {
public:
    /// Shows the window once the scene has been drawn; throws before that if any input is bad. `program` is the name
    /// by which a copied command runs sunfit.
    Viewer(Window& window, renderer::Headless& headless, const apps::Options& options, std::string program);

    /// Until the window is closed.
    void run();

private:
    double secondsToSleep() const;
    void takeInput(double seconds);
    void serveRequests();
    void refine();
    void present();

    void open(const Opening& opening);
    void adopt(std::unique_ptr<Stage> stage, Shot shot);
    void takeScreenshot();
    void copyCommand();
    /// Tells the user of a failure, and returns false.
    bool attempt(const std::function<void()>& action);
    void notify(Notice notice);

    Window& window_;
    renderer::Headless& headless_;
    std::string program_;
    std::shared_ptr<sunfit_context> context_;
    Swapchain swapchain_;
    Canvas canvas_;
    std::unique_ptr<Stage> stage_;

    State state_;
    Shot lastDrawn_;
    Controls controls_;
    std::optional<Opening> announcedOpening_;
    uint32_t framesBeforeOpening_ = 0;
    std::optional<Notice> notice_;
    double noticeEndSeconds_ = 0;
    uint32_t framesOwed_ = 0;
};

}  // namespace sunfit::viewer
