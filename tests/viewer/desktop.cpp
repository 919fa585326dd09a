#include "tests/viewer/desktop.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

#include "scene/input.h"

namespace sunfit::test {
namespace {

/// Only a failing test waits this long.
constexpr int kPatienceMs = 120'000;

void awaitInput(int file, const char* what) {
    pollfd wanted{file, POLLIN};
    if (poll(&wanted, 1, kPatienceMs) != 1) scene::fail("{} did not come", what);
}

void send(Display* display, Window to, const char* type, const std::array<unsigned long, 5>& words) {
    XEvent event{
        .xclient = {
            .type = ClientMessage, .window = to, .message_type = XInternAtom(display, type, False), .format = 32}};
    std::copy(words.begin(), words.end(), event.xclient.data.l);
    XSendEvent(display, to, False, NoEventMask, &event);
}

XEvent awaitEvent(Display* display, int type) {
    XEvent event;
    while (XCheckTypedEvent(display, type, &event) == False) awaitInput(ConnectionNumber(display), "an X event");
    return event;
}

}  // namespace

Process::Process(const std::string& command) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0 || (id_ = fork()) < 0) scene::fail("cannot start {}", command);
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
        _exit(127);
    }
    close(ends[1]);
    output_ = ends[0];
}

Process::~Process() {
    if (id_ > 0 && kill(id_, SIGTERM) == 0) status();
    close(output_);
}

std::string Process::line() {
    for (std::string text;;) {
        awaitInput(output_, "a line of output");
        char next = 0;
        if (read(output_, &next, 1) != 1 || next == '\n') return text;
        text += next;
    }
}

int Process::status() {
    int result = 0;
    waitpid(std::exchange(id_, 0), &result, 0);
    return WIFEXITED(result) ? WEXITSTATUS(result) : -1;
}

Desktop::Desktop()
    : server_("exec Xvfb -displayfd 1 -screen 0 640x480x24 -nolisten tcp 2>/dev/null"),
      display_(nullptr, XCloseDisplay) {
    const std::string number = server_.line();
    if (number.empty()) scene::fail("Xvfb does not start; is it installed?");
    setenv("DISPLAY", (":" + number).c_str(), 1);
    display_.reset(XOpenDisplay(nullptr));
    if (!display_) scene::fail("Xvfb does not answer");
}

unsigned long Desktop::window() const {
    Window root = 0;
    Window parent = 0;
    Window* children = nullptr;
    unsigned count = 0;
    XQueryTree(display_.get(), DefaultRootWindow(display_.get()), &root, &parent, &children, &count);
    // GLFW has a hidden window too, which it makes first.
    const Window top = count > 0 ? children[count - 1] : 0;
    XFree(children);
    if (top == 0) scene::fail("there is no window");
    return top;
}

void Desktop::act(const std::string& xdotoolArguments) const {
    if (Process("exec xdotool " + xdotoolArguments).status() != 0) scene::fail("xdotool {} failed", xdotoolArguments);
}

void Desktop::resize(int width, int height) const { act(fmt::format("windowsize {} {} {}", window(), width, height)); }

void Desktop::setMinimised(bool minimised) const {
    Display* display = display_.get();
    const Atom state = XInternAtom(display, "WM_STATE", False);
    const std::array<long, 2> value = {minimised ? IconicState : NormalState, None};
    XChangeProperty(display, window(), state, state, 32, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(value.data()), value.size());
    (minimised ? XUnmapWindow : XMapWindow)(display, window());
    if (!minimised) XSetInputFocus(display, window(), RevertToParent, CurrentTime);
    XSync(display, False);
}

void Desktop::drop(const std::string& path) const {
    constexpr unsigned long kVersion5 = 5UL << 24;
    Display* display = display_.get();
    const Window target = window();
    const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    const Atom uriList = XInternAtom(display, "text/uri-list", False);
    XSetSelectionOwner(display, XInternAtom(display, "XdndSelection", False), source, CurrentTime);
    send(display, target, "XdndEnter", {source, kVersion5, uriList});
    send(display, target, "XdndDrop", {source, 0, CurrentTime});

    const XSelectionRequestEvent request = awaitEvent(display, SelectionRequest).xselectionrequest;
    const std::string uri = "file://" + path + "\r\n";
    XChangeProperty(display, request.requestor, request.property, uriList, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(uri.data()), static_cast<int>(uri.size()));
    XEvent answer{.xselection = {.type = SelectionNotify,
                                 .requestor = request.requestor,
                                 .selection = request.selection,
                                 .target = uriList,
                                 .property = request.property}};
    XSendEvent(display, request.requestor, False, NoEventMask, &answer);
    // The target's XdndFinished.
    awaitEvent(display, ClientMessage);
    XDestroyWindow(display, source);
    XSync(display, False);
}

scene::Image Desktop::windowPixels() const {
    XWindowAttributes size;
    XGetWindowAttributes(display_.get(), window(), &size);
    XImage* shown = XGetImage(display_.get(), window(), 0, 0, size.width, size.height, AllPlanes, ZPixmap);
    scene::Image image{static_cast<uint32_t>(size.width), static_cast<uint32_t>(size.height)};
    for (int i = 0; i < size.width * size.height; ++i) {
        const unsigned long pixel = XGetPixel(shown, i % size.width, i / size.width);
        image.rgba.insert(image.rgba.end(), {uint8_t(pixel >> 16), uint8_t(pixel >> 8), uint8_t(pixel), 255});
    }
    XDestroyImage(shown);
    return image;
}

}  // namespace sunfit::test
