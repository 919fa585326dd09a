// sunfit-view, which `sunfit view` runs with its own arguments; docs/viewer.md is its manual.
#include <atomic>

#include "apps/muted.h"
#include "apps/program.h"
#include "apps/viewer/viewer.h"
#include "scene/input.h"

namespace sunfit::viewer {
namespace {

/// `sunfit` as the user ran it, but good in any folder.
std::string programName(std::filesystem::path invoked) {
    invoked.replace_filename("sunfit");
    return invoked.has_parent_path() ? std::filesystem::absolute(invoked).lexically_normal() : invoked;
}

renderer::Headless createDevice(const Window& window, const apps::Options& options, std::atomic<size_t>& messageCount) {
    const apps::MutedStandardError muted;
    renderer::HeadlessOptions device = window.deviceOptions();
    device.deviceName = options.deviceName;
    if (options.validate) {
        device.onValidationMessage = [&messageCount](const std::string& message) {
            ++messageCount;
            fmt::print(stderr, "{}\n", message);
        };
    }
    return renderer::Headless(device);
}

void view(const apps::Options& options, const char* invoked) {
    if (options.command != apps::Command::View) scene::fail("sunfit-view has no command but view; run sunfit instead");
    std::atomic<size_t> messageCount = 0;
    {
        Window window(options.settings.width, options.settings.height);
        renderer::Headless headless = createDevice(window, options, messageCount);
        Viewer(window, headless, options, programName(invoked)).run();
    }
    if (messageCount > 0) scene::fail("the validation layers gave {} messages", messageCount.load());
}

}  // namespace
}  // namespace sunfit::viewer

int main(int argumentCount, char** arguments) {
    using namespace sunfit;
    return apps::runProgram(argumentCount, arguments,
                            [&](const apps::Options& options) { viewer::view(options, arguments[0]); });
}
