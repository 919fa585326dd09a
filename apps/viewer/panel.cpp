#include "apps/viewer/panel.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include "apps/viewer/controls.h"
#include "apps/viewer/navigation.h"
#include "apps/viewer/setting_widgets.h"

namespace sunfit::viewer {
namespace {

constexpr float kWidthLines = 23;
constexpr float kWidgetLines = 10;
constexpr double kFarthestMeters = 1e9;

bool slide(const char* label, double& value, double least, double most, const char* format) {
    return ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &least, &most, format,
                               ImGuiSliderFlags_AlwaysClamp);
}

void editScene(State& state, const Stage& stage) {
    Opening opening{stage.source().scene, stage.source().addGround};
    bool changed = ImGui::InputText("scene", &opening.scene,
                                    ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    explain("A file, demo, demo-night, city, city-night or city10; or drop a file on the window");
    ImGui::SameLine();
    changed |= ImGui::Checkbox("ground", &opening.addGround);
    if (changed) state.requests.opening = opening;

    scene::View& view = state.shot.view;
    if (ImGui::BeginCombo("view", view.name.c_str())) {
        for (const scene::View& offered : stage.subject().views) {
            if (ImGui::Selectable(offered.name.c_str())) view = offered;
        }
        ImGui::EndCombo();
    }
    if (stage.durationSeconds() == 0) return;
    double seconds = view.seconds.value_or(0);
    if (slide("##time", seconds, 0, stage.durationSeconds(), "%.2f s")) view.seconds = seconds;
    ImGui::SameLine();
    ImGui::Checkbox("play (Space)", &state.playing);
}

void editSun(scene::View& view, const Stage& stage) {
    if (bool shines = view.towardSun.has_value(); ImGui::Checkbox("sun", &shines)) {
        view.towardSun.reset();
        if (shines) view.towardSun = stage.firstView().towardSun.value_or(directionOf({-45, 45}));
    }
    if (!view.towardSun) return;
    glm::dvec2 degrees = degreesOf(*view.towardSun);
    bool moved = slide("azimuth", degrees.x, -179.9, 179.9, "%.1f deg");
    moved |= slide("elevation", degrees.y, -89.9, 89.9, "%.1f deg");
    if (moved) view.towardSun = directionOf(degrees);
}

void editLens(scene::View& view) {
    if (bool orthographic = view.orthoHeightMeters.has_value(); ImGui::Checkbox("orthographic", &orthographic)) {
        view.orthoHeightMeters = orthographic ? std::optional(heightMetersAt(view, targetMeters(view))) : std::nullopt;
        if (view.nearMeters <= 0) view.nearMeters = scene::View().nearMeters;
    }
    if (view.orthoHeightMeters) {
        dragAmount("ortho", *view.orthoHeightMeters, 1e-6, kFarthestMeters, "%.4g m");
    } else {
        slide("fov", view.fovDegrees, 1, 170, "%.1f deg");
    }
    dragAmount("near", view.nearMeters, 1e-6, std::min(view.farMeters / 2, kFarthestMeters), "%.4g m");
    if (bool finite = std::isfinite(view.farMeters); ImGui::Checkbox("far plane", &finite)) {
        view.farMeters = finite ? 2 * view.nearMeters + 10 * targetMeters(view) : scene::View().farMeters;
    }
    if (std::isfinite(view.farMeters))
        dragAmount("far", view.farMeters, 2 * view.nearMeters, kFarthestMeters, "%.4g m");
}

void editInspection(State& state) {
    Shot& shot = state.shot;
    ImGui::BeginDisabled(shot.frozenCamera.has_value());
    ImGui::Checkbox("wipe to classic (B)", &shot.withClassic);
    ImGui::EndDisabled();
    if (shot.wipes()) {
        slide("split weight", shot.classicTuning.logWeight, 0, 1, "%.2f");
        explain("From uniform splits to logarithmic ones");
        slide("bias", shot.classicTuning.biasTexels, 0.1, 8, "%.1f texels");
    }
    if (bool frozen = shot.frozenCamera.has_value(); ImGui::Checkbox("freeze the fit (F)", &frozen))
        shot.toggleFrozen();
    explain("Then move away, to see the cascades from outside");
    ImGui::Checkbox("maps (M)", &shot.withMaps);
    explain("Click one to enlarge it");
    ImGui::SameLine();
    ImGui::Checkbox("receiver tiles (T)", &shot.withTiles);
    explain("Turns the cache off, so that all of them are drawn");
    ImGui::Checkbox("keep drawing", &state.keepDrawing);
    explain("Draws a first sample in every frame, for timings and frame captures");
}

void showLegend() {
    for (const auto& [gesture, meaning] : Controls::legend()) {
        ImGui::TextDisabled("%-12s", gesture);
        ImGui::SameLine();
        ImGui::TextUnformatted(meaning);
    }
}

void showSections(State& state, const Stage& stage) {
    constexpr ImGuiTreeNodeFlags kOpen = ImGuiTreeNodeFlags_DefaultOpen;
    state.requests.screenshot |= ImGui::Button("Screenshot (F12)");
    ImGui::SameLine();
    state.requests.copyCommand |= ImGui::Button("Command (Ctrl+C)");
    explain("Copies the render command for this picture");
    editScene(state, stage);
    if (ImGui::CollapsingHeader("Inspect", kOpen)) editInspection(state);
    if (ImGui::CollapsingHeader("Sun", kOpen)) editSun(state.shot.view, stage);
    for (const apps::SettingGroup& group : apps::settingsTable()) {
        if (ImGui::CollapsingHeader(group.title.c_str(), kOpen)) editSettings(group, state.shot.settings);
    }
    if (ImGui::CollapsingHeader("Lens")) editLens(state.shot.view);
    if (ImGui::CollapsingHeader("Mouse and keys")) showLegend();
}

}  // namespace

void showPanel(State& state, const Stage& stage) {
    state.panelPixels = state.showPanel ? kWidthLines * ImGui::GetFontSize() : 0;
    if (!state.showPanel) return;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSizeConstraints({state.panelPixels, 0}, {state.panelPixels, ImGui::GetIO().DisplaySize.y});
    if (ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize)) {
        ImGui::PushItemWidth(kWidgetLines * ImGui::GetFontSize());
        showSections(state, stage);
        ImGui::PopItemWidth();
    }
    ImGui::End();
}

}  // namespace sunfit::viewer
