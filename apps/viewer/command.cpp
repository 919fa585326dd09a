#include "apps/viewer/command.h"

#include <algorithm>

#include <fmt/core.h>

#include "apps/settings_table.h"

namespace sunfit::viewer {
namespace {

std::string shellWord(const std::string& text) {
    const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || std::strchr("+,-./:_", c) != nullptr; };
    if (!text.empty() && std::all_of(text.begin(), text.end(), plain)) return text;
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + "'";
}

std::string spell(const glm::dvec3& vector) { return fmt::format("{},{},{}", vector.x, vector.y, vector.z); }

std::string viewOptions(const scene::View& view) {
    std::string options = fmt::format("--eye={} --target={}", spell(view.eye), spell(view.target));
    if (view.up != scene::View().up) options += " --up=" + spell(view.up);
    options += view.orthoHeightMeters ? fmt::format(" --ortho={}", *view.orthoHeightMeters)
                                      : fmt::format(" --fov={}", view.fovDegrees);
    options += fmt::format(" --near={} --far={} --sun={}", view.nearMeters, view.farMeters,
                           view.towardSun ? spell(*view.towardSun) : "none");
    if (view.towardSecondSun) options += " --second-sun=" + spell(*view.towardSecondSun);
    if (view.seconds) options += fmt::format(" --time={}", *view.seconds);
    return options;
}

}  // namespace

std::string pictureOptions(const scene::View& view, const renderer::Settings& settings) {
    std::string options = fmt::format("{} --size={}x{}", viewOptions(view), settings.width, settings.height);
    for (const apps::SettingGroup& group : apps::settingsTable()) {
        for (const apps::Setting& setting : group.settings) {
            const double value = setting.valueIn(settings);
            if (value == setting.defaultValue()) continue;
            options += " " + setting.option;
            if (setting.kind != apps::Setting::Kind::Flag) options += "=" + setting.spell(value);
        }
    }
    return options;
}

std::string renderCommand(const std::string& program, const apps::Options& source, const scene::View& view,
                          const renderer::Settings& settings) {
    return fmt::format("{} render {}{}{} {} -o view.png", shellWord(program), shellWord(source.scene),
                       source.addGround ? " --ground" : "",
                       source.deviceName.empty() ? "" : " --device " + shellWord(source.deviceName),
                       pictureOptions(view, settings));
}

}  // namespace sunfit::viewer
