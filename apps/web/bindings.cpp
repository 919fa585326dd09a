// What the page's scripts can call; web/page/stage.d.ts declares the same.
#include <emscripten/bind.h>

#include "apps/settings_table.h"
#include "apps/viewer/navigation.h"
#include "apps/web/stage.h"
#include "scene/builtin/builtin.h"

namespace sunfit::web {
namespace {

using emscripten::val;
using scene::View;

val describe(const Stage& stage, const apps::Setting& row) {
    constexpr std::array kKinds = {"choice", "count", "amount", "flag"};
    val choices = val::array();
    for (const apps::Choice& choice : row.choices) {
        renderer::Settings settings;
        row.field.set(settings, choice.value);
        val entry = val::object();
        entry.set("name", choice.name);
        entry.set("refusal", stage.refusalOf(settings));
        choices.call<void>("push", entry);
    }
    const bool unset = row.kind != apps::Setting::Kind::Choice && row.defaultValue() == 0;
    val described = val::object();
    described.set("option", row.option);
    described.set("help", row.help);
    described.set("kind", std::string(kKinds.at(static_cast<size_t>(row.kind))));
    described.set("choices", choices);
    described.set("initial", unset ? "" : row.spell(row.defaultValue()));
    return described;
}

val settingsOf(const Stage& stage) {
    val rows = val::array();
    for (const apps::SettingGroup& group : apps::settingsTable()) {
        for (const apps::Setting& row : group.settings) {
            val described = describe(stage, row);
            described.set("group", group.title);
            rows.call<void>("push", described);
        }
    }
    return rows;
}

val configure(Stage& stage, const val& arguments) {
    stage.configure(emscripten::vecFromJSArray<std::string>(arguments));
    const apps::Options& options = stage.options();
    val plan = val::object();
    plan.set("size", glm::uvec2(options.settings.width, options.settings.height));
    plan.set("samples", renderer::sampleCountOf(options.settings));
    plan.set("viewsUrl", options.viewsFile.value_or("").string());
    plan.set("manyViews", options.outputIsFolder());
    return plan;
}

val open(Stage& stage, const std::string& scene, const std::string& viewsFile) {
    stage.open(scene, viewsFile);
    const apps::Subject& subject = stage.subject();
    val contents = val::object();
    contents.set("views", val::array(subject.views));
    contents.set("warnings", val::array(subject.scene.warnings));
    contents.set("animationSeconds", scene::animationSeconds(subject.scene));
    return contents;
}

val encodePng(const Stage& stage, const std::string& texels) {
    const std::vector<uint8_t> png = stage.encodePng({reinterpret_cast<const uint8_t*>(texels.data()), texels.size()});
    return val::global("Uint8Array").new_(emscripten::typed_memory_view(png.size(), png.data()));
}

std::unique_ptr<Stage> createStage(const std::string& api, bool zeroToOneDepth, bool software) {
    return std::make_unique<Stage>(renderer::createWebBackend(api, zeroToOneDepth, software));
}

val builtinScenes() {
    return val::array(std::vector<std::string>(scene::kBuiltinNames.begin(), scene::kBuiltinNames.end()));
}

/// Views cross to the page by value.
template <auto Move, typename Amount>
View moved(View view, Amount amount) {
    Move(view, amount);
    return view;
}

/// By shares of the picture's height at the target.
void pan(View& view, const glm::dvec2& shares) {
    viewer::travel(view, glm::dvec3(shares, 0) * viewer::heightMetersAt(view, viewer::targetMeters(view)));
}

template <typename Vector>
void bindVector(const char* name) {
    emscripten::value_array<Vector> array(name);
    array.element(emscripten::index<0>()).element(emscripten::index<1>());
    if constexpr (Vector::length() > 2) array.element(emscripten::index<2>());
}

}  // namespace

EMSCRIPTEN_BINDINGS(sunfit_page) {
    bindVector<glm::uvec2>("Size");
    bindVector<glm::dvec2>("Pair");
    bindVector<glm::dvec3>("Triple");
    emscripten::register_optional<double>();
    emscripten::register_optional<glm::dvec3>();
    emscripten::value_object<View>("View")
        .field("name", &View::name)
        .field("eye", &View::eye)
        .field("target", &View::target)
        .field("up", &View::up)
        .field("fovDegrees", &View::fovDegrees)
        .field("orthoHeightMeters", &View::orthoHeightMeters)
        .field("nearMeters", &View::nearMeters)
        .field("farMeters", &View::farMeters)
        .field("towardSun", &View::towardSun)
        .field("seconds", &View::seconds)
        .field("towardSecondSun", &View::towardSecondSun);
    emscripten::class_<Stage>("Stage")
        .function("settings", &settingsOf)
        .function("configure", &configure)
        .function("open", &open)
        .function("close", &Stage::close)
        .function("draw", &Stage::draw)
        .function("encodePng", &encodePng);
    emscripten::function("createStage", &createStage);
    emscripten::function("builtinScenes", &builtinScenes);
    emscripten::function("orbit", &moved<viewer::orbit, glm::dvec2>);
    emscripten::function("pan", &moved<pan, glm::dvec2>);
    emscripten::function("zoom", &moved<viewer::zoom, double>);
    emscripten::function("degreesOf", &viewer::degreesOf);
    emscripten::function("directionOf", &viewer::directionOf);
}

}  // namespace sunfit::web
