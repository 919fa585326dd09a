// What the command line asks for.
#pragma once

#include <filesystem>
#include <optional>

#include "bench/options.h"
#include "renderer/settings.h"

namespace sunfit::apps {

enum class Command { Render, View, Compare, Bench, Bake };

/// Each of these, where given, replaces what the scene or a views file says.
struct ViewOptions {
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> target;
    std::optional<glm::dvec3> up;
    std::optional<double> fovDegrees;
    std::optional<double> orthoHeightMeters;
    std::optional<double> nearMeters;
    std::optional<double> farMeters;
    std::optional<glm::dvec3> towardSun;
    bool noSun = false;
    std::optional<glm::dvec3> towardSecondSun;
    bool noSecondSun = false;
    std::optional<double> seconds;
};

struct Options {
    Command command = Command::Render;
    std::string scene;
    bool addGround = false;
    uint32_t addedInstances = 0;
    std::optional<glm::dvec3> walkerStart;

    ViewOptions view;
    std::optional<std::filesystem::path> viewsFile;
    std::optional<std::string> viewName;

    std::string deviceName;
    bool validate = false;
    renderer::Settings settings{.show = renderer::Show::Color, .shadows = {.mask_only = true}};
    bench::Technique technique = bench::Technique::Sunfit;
    bench::Options bench;
    bool findThreshold = false;
    std::optional<std::string> bakedMesh;
    std::optional<double> bakedSunDegrees;
    bool timeLayouts = false;

    std::optional<std::filesystem::path> output;
    std::optional<std::filesystem::path> statisticsFile;
    std::optional<std::filesystem::path> jsonFile;

    /// Whether `output` names a folder, which gets a picture for each view.
    bool outputIsFolder() const { return viewName ? *viewName == "all" : viewsFile.has_value(); }
};

/// Nothing where it has printed the help or the version instead. Throws an exception whose message names what is wrong.
std::optional<Options> parseCommandLine(int argumentCount, const char* const* arguments);

}  // namespace sunfit::apps
