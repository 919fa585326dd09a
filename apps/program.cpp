#include "apps/program.h"

#include <unistd.h>

#include "scene/input.h"

namespace sunfit::apps {

void reportFailure(std::string_view cause) { std::fprintf(stderr, "sunfit: %s\n", scene::oneLine(cause).c_str()); }

int runProgram(int argumentCount, const char* const* arguments, const std::function<void(const Options&)>& run) {
    try {
        if (const std::optional<Options> options = parseCommandLine(argumentCount, arguments)) run(*options);
        return 0;
    } catch (const std::bad_alloc&) {
        reportFailure("out of memory");
    } catch (const std::exception& error) {
        reportFailure(error.what());
    }
    return 1;
}

void becomeViewer(char* const* arguments) {
    // Asked here, because a machine without a display may also lack the libraries that the viewer needs to start.
    const auto isSet = [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
    };
    if (!isSet("DISPLAY") && !isSet("WAYLAND_DISPLAY")) throw std::runtime_error(kNoDisplay);

    const std::filesystem::path viewer =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("sunfit-view");
    execv(viewer.c_str(), arguments);
    const std::string cause = std::generic_category().message(errno);
    scene::fail("cannot run {}: {}; it is built where GLFW and Dear ImGui are installed", viewer.string(), cause);
}

}  // namespace sunfit::apps
