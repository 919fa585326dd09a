// The window, and its input as Dear ImGui's.
#pragma once

#include <deque>
#include <optional>
#include <utility>

#include <GLFW/glfw3.h>

#include "renderer/headless.h"
#include "renderer/settings.h"

namespace sunfit::viewer {

/// One a process. Owns Dear ImGui's context, whose key indices are GLFW's and whose units are pixels.
class Window {
public:
    /// Starts hidden. Throws, with a line that points to `render`, where there is no display.
    Window(uint32_t width, uint32_t height);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    GLFWwindow* handle() const { return handle_; }
    /// The options of a device that can present to it.
    renderer::HeadlessOptions deviceOptions() const;
    /// Zero while it is minimised.
    glm::uvec2 sizePixels() const;

    /// Takes in new events, waiting up to `seconds` for one. Returns the time that it took.
    double collectEvents(double seconds);
    bool hasEvents() const { return !events_.empty(); }

    /// Starts a frame of Dear ImGui with the next events: one press or release, or all the movement before the next.
    /// Thus no click or key is lost, and a drag means the same, however slowly the scene is drawn.
    void beginFrame();
    std::optional<std::string> takeDroppedFile() { return std::exchange(droppedFile_, {}); }

private:
    struct Event {
        bool needsOwnFrame = false;
        std::function<void()> apply;
    };

    static void enqueue(GLFWwindow* handle, Event event);
    void listen();
    void configureImGui();

    GLFWwindow* handle_ = nullptr;
    std::deque<Event> events_;
    std::optional<std::string> droppedFile_;
    double frameStartSeconds_ = 0;
};

}  // namespace sunfit::viewer
