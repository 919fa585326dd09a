#include "apps/options.h"

#include <CLI/CLI.hpp>

#include "apps/numbers.h"
#include "apps/settings_table.h"

namespace sunfit::apps {
namespace {

using scene::fail;

constexpr uint32_t kMaxPictureSide = 16384;
constexpr uint64_t kMaxPicturePixels = uint64_t{8192} * 8192;

glm::dvec3 parseVector(std::string_view name, const std::string& text) {
    const auto vector = parseNumbers<double, 3>(text);
    if (!vector) fail("{} is \"{}\", but must be three numbers, as in 1,2.5,-3", name, text);
    return *vector;
}

glm::uvec2 parseSize(const std::string& text) {
    const glm::uvec2 size = parseNumbers<uint32_t, 2>(text, 'x').value_or(glm::uvec2(0));
    if (std::min(size.x, size.y) == 0 || std::max(size.x, size.y) > kMaxPictureSide ||
        uint64_t{size.x} * size.y > kMaxPicturePixels) {
        fail("--size is \"{}\", but must be WxH, each from 1 to {}, and at most {} pixels in all", text,
             kMaxPictureSide, kMaxPicturePixels);
    }
    return size;
}

/// Declares one subcommand's options. Values are parsed here, so that all mistakes are worded alike.
class Declarations {
public:
    Declarations(CLI::App& command, std::string group) : command_(command), group_(std::move(group)) {}

    CLI::Option* text(const std::string& name, const std::string& shape, const std::string& help,
                      const std::function<void(const std::string&)>& take) {
        return command_.add_option_function<std::string>(name, take, help)
            ->type_name(shape)
            ->group(group_)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }

    CLI::Option* path(const std::string& name, const std::string& help, std::optional<std::filesystem::path>& value) {
        return text(name, "PATH", help, [name, &value](const std::string& given) {
            if (given.empty()) fail("{} is empty", name);
            value = given;
        });
    }

    CLI::Option* number(const std::string& name, const std::string& unit, const std::string& help,
                        std::optional<double>& value) {
        return text(name, unit, help, [name, &value](const std::string& given) {
            const auto parsed = parseNumbers<double, 1>(given);
            if (!parsed) fail("{} is \"{}\", but must be a number", name, given);
            value = parsed->x;
        });
    }

    void count(const std::string& name, const std::string& help, uint32_t& value, uint32_t least, uint32_t most) {
        text(name, "N", help,
             [name, least, most, &value](const std::string& given) { value = parseCount(name, given, least, most); });
    }

    template <typename Value>
    void choice(const std::string& name, const std::string& help, Value& value, const std::vector<Choice>& choices) {
        text(name, namesOf(choices), help, [name, choices, &value](const std::string& given) {
            value = static_cast<Value>(parseChoice(name, given, choices));
        });
    }

    void setting(const Setting& row, renderer::Settings& settings) {
        const auto take = [&](const std::string& given) { row.field.set(settings, row.parse(given)); };
        if (row.kind == Setting::Kind::Flag) {
            command_
                .add_flag_callback(
                    row.option, [take] { take(""); }, row.help)
                ->group(group_);
        } else {
            text(row.option, row.choices.empty() ? row.unit : namesOf(row.choices), row.help, take);
        }
    }

    void flag(const std::string& name, const std::string& help, bool& value, bool whenGiven = true) {
        const auto set = [&value, whenGiven] { value = whenGiven; };
        command_.add_flag_callback(name, set, help)->group(group_);
    }

private:
    CLI::App& command_;
    std::string group_;
};

void declareStage(CLI::App& command, Options& options) {
    Declarations add(command, "View");
    ViewOptions& view = options.view;
    add.text("--sun", "X,Y,Z|none", "Direction toward the sun", [&](const std::string& text) {
        view.noSun = text == "none";
        if (!view.noSun) view.towardSun = parseVector("--sun", text);
    });
    add.number("--time", "SECONDS", "Pose of the first animation", view.seconds);
    add.text("--size", "WxH", "Picture size (1280x720; in bake, 1024x1024)", [&](const std::string& text) {
        const glm::uvec2 size = parseSize(text);
        options.settings.width = size.x;
        options.settings.height = size.y;
    });
    add.flag("--ground", "Add a ground plane under the scene", options.addGround);
}

void declareView(CLI::App& command, Options& options) {
    Declarations add(command, "View");
    ViewOptions& view = options.view;
    CLI::Option* eye = add.text("--eye", "X,Y,Z", "Where the camera is",
                                [&](const std::string& text) { view.eye = parseVector("--eye", text); });
    CLI::Option* target = add.text("--target", "X,Y,Z", "What it looks at",
                                   [&](const std::string& text) { view.target = parseVector("--target", text); });
    add.text("--up", "X,Y,Z", "Toward the picture's top (0,1,0)",
             [&](const std::string& text) { view.up = parseVector("--up", text); });
    CLI::Option* fov = add.number("--fov", "DEGREES", "Vertical field of view", view.fovDegrees);
    add.number("--ortho", "HEIGHT", "An orthographic camera's height", view.orthoHeightMeters)->excludes(fov);
    add.number("--near", "M", "Near clip plane", view.nearMeters);
    add.number("--far", "M", "Far clip plane, or inf", view.farMeters);
    add.text("--second-sun", "X,Y,Z|none", "Direction toward a second sun", [&](const std::string& text) {
        view.noSecondSun = text == "none";
        view.towardSecondSun = view.noSecondSun ? std::nullopt : std::optional(parseVector("--second-sun", text));
    });
    add.path("--views", "A JSON file of views; each is the next frame", options.viewsFile)->excludes(eye, target);
    add.text("--view", "NAME|all", "One view of the views file or the built-in scene, or all",
             [&](const std::string& text) { options.viewName = text; });
}

void declareCommon(CLI::App& command, Options& options) {
    command.add_option("scene", options.scene, "A .gltf or .glb file, or demo, demo-night, city, city-night or city10")
        ->required();
    command.set_version_flag("--version", std::string("sunfit ") + sunfit_version());
    Declarations add(command, "Options");
    add.text("--device", "NAME", "Part of the name of the Vulkan device to use",
             [&](const std::string& text) { options.deviceName = text; });
    add.flag("--validate", "Run Vulkan's validation layers, and fail on any message", options.validate);
    declareStage(command, options);
}

void declarePicture(CLI::App& command, Options& options) {
    declareView(command, options);
    for (const SettingGroup& group : settingsTable()) {
        for (const Setting& row : group.settings) Declarations(command, group.title).setting(row, options.settings);
    }
}

CLI::App& declareOutputs(CLI::App& command, Options& options) {
    Declarations add(command, "Options");
    add.path("-o,--output", "A PNG file; with --views, a folder that gets NAME.png", options.output);
    add.path("--stats", "Write each frame's statistics as JSON", options.statisticsFile);
    return command;
}

Declarations declareMeasuring(CLI::App& command, Options& options) {
    Declarations add(declareOutputs(command, options), "Measuring");
    add.path("--json", "Write the results as JSON", options.jsonFile);
    add.count("--baseline-cascades", "The baseline's cascades (as --cascades)", options.bench.baselineCascades, 1,
              SUNFIT_MAX_CASCADES);
    add.count("--baseline-resolution", "The baseline's resolution (as --resolution)", options.bench.baselineResolution,
              SUNFIT_MIN_RESOLUTION, SUNFIT_MAX_RESOLUTION);
    return add;
}

void declareCompare(CLI::App& command, Options& options) {
    using bench::Technique;
    declareMeasuring(command, options)
        .choice("--technique", "Whose mask is scored (sunfit)", options.technique,
                {{nameOf(Technique::Sunfit), int(Technique::Sunfit)},
                 {nameOf(Technique::Classic), int(Technique::Classic)},
                 {nameOf(Technique::Single), int(Technique::Single)}});
}

void declareBench(CLI::App& command, Options& options) {
    Declarations add = declareMeasuring(command, options);
    add.count("--frames", "Timed frames a view (20)", options.bench.frames, 1, 100'000);
    add.flag("--moving", "Move the camera along a short path from each view", options.bench.moving);
    add.flag("--animate", "Play the scene's animation, at 60 frames a second", options.bench.animated);
    add.flag("--host-drawn", "Cull and draw the casters as a host would, not as managed ones", options.bench.hostDrawn);
    add.flag("--no-baseline", "Time sunfit alone", options.bench.withBaseline, false);
    add.flag("--no-quality", "Do not count wrong pixels", options.bench.withQuality, false);
    add.flag("--find-threshold", "Find this device's best --compute-max-texels", options.findThreshold);
    add.flag("--layouts", "Time a pass for each layer, one layered pass and the atlas", options.timeLayouts);
    command.get_option("--layouts")->excludes("--find-threshold");
    command.get_option("--host-drawn")->excludes("--find-threshold", "--layouts");
    add.count("--instances", "Scatter this many still boxes over the scene", options.addedInstances, 1, 4'000'000);
    add.text("--walker", "X,Y,Z", "Add to a built-in scene a figure that walks from here",
             [&](const std::string& text) { options.walkerStart = parseVector("--walker", text); });
}

void declareBake(CLI::App& command, Options& options) {
    Declarations add(command, "Options");
    add.path("-o,--output", "A PNG file", options.output)->required();
    add.text("--mesh", "NAME", "The mesh, or its node, where several have lightmap UVs",
             [&](const std::string& text) { options.bakedMesh = text; });
    add.text("--sun-size", "DEGREES", "The sun's angular diameter; 0 is a hard sun (0.53)",
             [&](const std::string& text) {
                 const double degrees = parseNumbers<double, 1>(text).value_or(glm::dvec1(-1)).x;
                 if (std::isnan(degrees) || degrees < 0 || degrees > 20)
                     fail("--sun-size is \"{}\", but must be a number from 0 to 20", text);
                 options.bakedSunDegrees = degrees;
             });
}

}  // namespace

std::optional<Options> parseCommandLine(int argumentCount, const char* const* arguments) {
    Options options;
    CLI::App app("Sun shadows fitted, on the GPU, to what the camera sees.", "sunfit");
    app.set_version_flag("--version", std::string("sunfit ") + sunfit_version());
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(36);
    const auto subcommand = [&](const char* name, const char* help, Command command) -> CLI::App& {
        CLI::App& added = *app.add_subcommand(name, help);
        added.preparse_callback([&options, command](size_t) {
            options.command = command;
            if (command == Command::Bake) options.settings.width = options.settings.height = 1024;
            options.settings.shadows.disable_caching = command == Command::Bench;
        });
        declareCommon(added, options);
        if (command != Command::Bake) declarePicture(added, options);
        return added;
    };
    CLI::App& render = subcommand("render", "Render a scene to a PNG file", Command::Render);
    declareOutputs(render, options).get_option("-o")->required();
    subcommand("view", "Explore a scene and its shadows in a window", Command::View);
    declareCompare(subcommand("compare", "Count the pixels that differ from ray tracing", Command::Compare), options);
    declareBench(subcommand("bench", "Time sunfit beside classic cascaded shadow maps", Command::Bench), options);
    declareBake(subcommand("bake", "Bake the sun's visibility into a lightmap", Command::Bake), options);

    try {
        app.parse(argumentCount, arguments);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return {};
    }
    if (app.get_subcommands().empty())
        fail("a command is needed: render, view, compare, bench or bake; see sunfit --help");
    return options;
}

}  // namespace sunfit::apps
