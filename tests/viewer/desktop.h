// An X server of the test's own, and what a user and a window manager do on it.
#pragma once

#include <memory>

#include "scene/scene.h"

struct _XDisplay;

namespace sunfit::test {

/// A shell command whose output is read line by line. It is ended when the test's process ends, at the latest.
class Process {
public:
    explicit Process(const std::string& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Waits for the next line of standard output or error; empty at their end. Throws if none comes.
    std::string line();
    /// Waits for the end, and returns the exit status.
    int status();

private:
    int id_ = 0;
    int output_ = -1;
};

/// Sets DISPLAY. Its methods act on the only window.
class Desktop {
public:
    Desktop();

    /// Runs xdotool. Its input reaches the window in order, and before whatever the test does next.
    void act(const std::string& xdotoolArguments) const;
    void resize(int width, int height) const;
    void setMinimised(bool minimised) const;
    /// As a file manager does, by the XDND protocol.
    void drop(const std::string& path) const;
    scene::Image windowPixels() const;

private:
    unsigned long window() const;

    Process server_;
    std::unique_ptr<_XDisplay, int (*)(_XDisplay*)> display_;
};

}  // namespace sunfit::test
