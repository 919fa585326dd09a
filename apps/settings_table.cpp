#include "apps/settings_table.h"

#include "apps/numbers.h"
#include "apps/options.h"

namespace sunfit::apps {
namespace {

using renderer::Settings;
using Kind = Setting::Kind;

/// `Member` points into Settings, or into its `shadows`.
template <auto Member>
Setting::Field field() {
    const auto place = [](auto& settings) -> auto& {
        if constexpr (requires { settings.*Member; }) {
            return settings.*Member;
        } else {
            return settings.shadows.*Member;
        }
    };
    return {[place](const Settings& settings) { return static_cast<double>(place(settings)); },
            [place](Settings& settings, double value) {
                using Value = std::remove_reference_t<decltype(place(settings))>;
                place(settings) = static_cast<Value>(std::conditional_t<std::is_enum_v<Value>, int, double>(value));
            }};
}

std::vector<Setting> pictureSettings() {
    using renderer::Show;
    return {
        {.option = "--show",
         .help = "What a rendered picture shows (color)",
         .field = field<&Settings::show>(),
         .choices = {{"color", int(Show::Color)}, {"mask", int(Show::Mask)}, {"cascades", int(Show::Cascades)}}},
        {.option = "--samples",
         .help = "Jittered frames in a colour picture (8)",
         .kind = Kind::Count,
         .field = field<&Settings::samples>(),
         .least = 1,
         .most = 1024},
        {.option = "--fog",
         .help = "Fog with light shafts, as extinction per metre",
         .kind = Kind::Amount,
         .field = field<&Settings::fogPerMeter>(),
         .unit = "DENSITY",
         .zeroBecomes = 0.0},
    };
}

std::vector<Setting> shadowSettings() {
    return {
        {.option = "--cascades",
         .help = "Number of cascades (4)",
         .kind = Kind::Count,
         .field = field<&sunfit_settings::cascade_count>(),
         .least = 1,
         .most = SUNFIT_MAX_CASCADES,
         .zeroMeans = 4},
        {.option = "--resolution",
         .help = "Texels along one side of each cascade (2048)",
         .kind = Kind::Count,
         .field = field<&sunfit_settings::resolution>(),
         .least = SUNFIT_MIN_RESOLUTION,
         .most = SUNFIT_MAX_RESOLUTION,
         .zeroMeans = 2048},
        {.option = "--light-atlas",
         .help = "Texels along one side of the atlas for spot and point lights, rounded down to a power of two (4096)",
         .kind = Kind::Count,
         .field = field<&Settings::lightAtlasResolution>(),
         .least = SUNFIT_MIN_RESOLUTION,
         .most = SUNFIT_MAX_RESOLUTION,
         .zeroMeans = 4096},
        {.option = "--fit",
         .help = "Boxes around the visible samples (tight), or a sphere a slice",
         .field = field<&sunfit_settings::fit>(),
         .choices = {{"tight", SUNFIT_FIT_TIGHT}, {"sphere", SUNFIT_FIT_SPHERE}}},
        {.option = "--layout",
         .help = "How the cascades are stored",
         .field = field<&sunfit_settings::layout>(),
         .choices = {{"array", SUNFIT_LAYOUT_ARRAY}, {"atlas", SUNFIT_LAYOUT_ATLAS}}},
        {.option = "--map-bits",
         .help = "Precision of the depth maps (32)",
         .field = field<&sunfit_settings::sixteen_bit_maps>(),
         .choices = {{"32", 0}, {"16", 1}}},
        {.option = "--filter",
         .help = "How shadows are looked up (pcf3)",
         .field = field<&sunfit_settings::filter>(),
         .choices = {{"pcf1", SUNFIT_FILTER_PCF1},
                     {"pcf3", SUNFIT_FILTER_PCF3},
                     {"pcf5", SUNFIT_FILTER_PCF5},
                     {"vsm16", SUNFIT_FILTER_VSM16},
                     {"vsm32", SUNFIT_FILTER_VSM32},
                     {"pcss", SUNFIT_FILTER_PCSS},
                     {"exact", SUNFIT_FILTER_EXACT}},
         .zeroMeans = SUNFIT_FILTER_PCF3},
        {.option = "--sun-size",
         .help = "The sun's angular diameter, for the soft filters; 0 is a point (0.53)",
         .kind = Kind::Amount,
         .field = field<&sunfit_settings::sun_degrees>(),
         .unit = "DEGREES",
         .zeroBecomes = 1e-6},
        {.option = "--edge-samples",
         .help = "With exact, samples of each pixel's footprint (1)",
         .kind = Kind::Count,
         .field = field<&sunfit_settings::edge_samples>(),
         .least = 1,
         .most = 16,
         .zeroMeans = 1},
        {.option = "--with-maps",
         .help = "With exact, draw the maps as well",
         .kind = Kind::Flag,
         .field = field<&sunfit_settings::mask_only>()},
        {.option = "--max-distance",
         .help = "Fade shadows out toward this view distance",
         .kind = Kind::Amount,
         .field = field<&sunfit_settings::max_distance>(),
         .unit = "M"},
        {.option = "--no-normals",
         .help = "Give sunfit the depth buffer alone",
         .kind = Kind::Flag,
         .field = field<&Settings::giveNormals>()},
    };
}

std::vector<Setting> drawingSettings() {
    return {
        {.option = "--raster",
         .help = "Which rasteriser draws the casters (auto)",
         .field = field<&sunfit_settings::raster>(),
         .choices = {{"auto", SUNFIT_RASTER_AUTO},
                     {"hardware", SUNFIT_RASTER_HARDWARE},
                     {"compute", SUNFIT_RASTER_COMPUTE}}},
        {.option = "--compute-max-texels",
         .help = "With auto, larger triangles go to the hardware",
         .kind = Kind::Count,
         .field = field<&sunfit_settings::compute_max_texels>(),
         .least = 1,
         .most = SUNFIT_MAX_RESOLUTION},
        {.option = "--cache",
         .help = "Keep what has not changed (on; in bench, off)",
         .field = field<&sunfit_settings::disable_caching>(),
         .choices = {{"on", 0}, {"off", 1}}},
        {.option = "--no-culling",
         .help = "Draw all that lies over each cascade",
         .kind = Kind::Flag,
         .field = field<&sunfit_settings::disable_culling>()},
    };
}

}  // namespace

std::span<const SettingGroup> settingsTable() {
    static const std::vector<SettingGroup> table = {
        {"Picture", pictureSettings()}, {"Shadows", shadowSettings()}, {"Drawing", drawingSettings()}};
    return table;
}

std::string namesOf(std::span<const Choice> choices) {
    std::string names;
    for (const Choice& choice : choices) names.append(names.empty() ? "" : "|").append(choice.name);
    return names;
}

int parseChoice(std::string_view option, std::string_view text, std::span<const Choice> choices) {
    for (const Choice& choice : choices) {
        if (choice.name == text) return choice.value;
    }
    scene::fail("{} is \"{}\", but must be {}", option, text, namesOf(choices));
}

double Setting::valueIn(const Settings& settings) const {
    const double value = field.get(settings);
    return value != 0 ? value : zeroMeans;
}

double Setting::defaultValue() const { return valueIn(Options().settings); }

double Setting::parse(std::string_view text) const {
    if (kind == Kind::Choice) return parseChoice(option, text, choices);
    if (kind == Kind::Count) return parseCount(option, text, least, most);
    if (kind == Kind::Flag) return defaultValue() == 0 ? 1 : 0;
    const float amount = parseNumbers<float, 1>(text).value_or(glm::vec1(-1)).x;
    if (amount == 0 && zeroBecomes) return *zeroBecomes;
    if (!std::isnormal(amount) || amount < 0) {
        scene::fail("{} is \"{}\", but must be a finite number {}", option, text,
                    zeroBecomes ? "from 0 up" : "greater than 0");
    }
    return amount;
}

std::string Setting::spell(double value) const {
    for (const Choice& choice : choices) {
        if (choice.value == value) return choice.name;
    }
    if (kind == Kind::Flag) return {};
    return kind == Kind::Amount ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{:.0f}", value);
}

}  // namespace sunfit::apps
