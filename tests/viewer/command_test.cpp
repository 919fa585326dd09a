#include "apps/viewer/command.h"

#include <iterator>
#include <sstream>

#include <gtest/gtest.h>

#include "apps/settings_table.h"

namespace sunfit::test {
namespace {

using apps::Setting;

apps::Options copiedAndParsed(const scene::View& view, const renderer::Settings& settings) {
    std::istringstream line(viewer::renderCommand("sunfit", {.scene = "demo"}, view, settings));
    const std::vector<std::string> words{std::istream_iterator<std::string>(line), {}};
    std::vector<const char*> arguments(words.size());
    for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].c_str();
    return apps::parseCommandLine(static_cast<int>(arguments.size()), arguments.data()).value();
}

std::vector<double> valuesOf(const Setting& setting) {
    if (setting.kind == Setting::Kind::Flag) return {0, 1};
    if (setting.kind == Setting::Kind::Amount) return {0.1F, 1.0F / 3};
    if (setting.kind == Setting::Kind::Count) return {double(setting.least), double(setting.most)};
    std::vector<double> values(setting.choices.size());
    for (size_t i = 0; i < values.size(); ++i) values[i] = setting.choices[i].value;
    return values;
}

TEST(CopiedCommand, CarriesEverySetting) {
    for (const apps::SettingGroup& group : apps::settingsTable()) {
        for (const Setting& setting : group.settings) {
            for (const double value : valuesOf(setting)) {
                renderer::Settings settings = apps::Options().settings;
                setting.field.set(settings, value);
                EXPECT_EQ(setting.valueIn(copiedAndParsed({}, settings).settings), value) << setting.option;
            }
        }
    }
}

TEST(CopiedCommand, CarriesTheViewToTheLastBit) {
    const scene::View view{.eye = {1e7 / 3, -0.1, 1e-9},
                           .target = {-1.0 / 7, 2, 3},
                           .up = {0.6, 0.8, 0},
                           .orthoHeightMeters = 10.0 / 3,
                           .nearMeters = -0.7,
                           .seconds = 2.0 / 3};
    const apps::ViewOptions parsed = copiedAndParsed(view, {}).view;
    EXPECT_EQ(parsed.eye, view.eye);
    EXPECT_EQ(parsed.target, view.target);
    EXPECT_EQ(parsed.up, view.up);
    EXPECT_EQ(parsed.orthoHeightMeters, view.orthoHeightMeters);
    EXPECT_EQ(parsed.nearMeters, view.nearMeters);
    EXPECT_EQ(parsed.farMeters, view.farMeters);
    EXPECT_EQ(parsed.seconds, view.seconds);
    EXPECT_TRUE(parsed.noSun);
}

}  // namespace
}  // namespace sunfit::test
