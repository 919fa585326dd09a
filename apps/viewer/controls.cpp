#include "apps/viewer/controls.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include "apps/viewer/map_cells.h"
#include "apps/viewer/navigation.h"

namespace sunfit::viewer {
namespace {

constexpr double kDegreesPerPixel = 0.25;
constexpr double kZoomPerStep = 0.85;
constexpr double kTargetDistancesPerSecond = 0.5;
constexpr double kShiftSpeedUp = 4;

constexpr std::pair<const char*, const char*> kLegend[] = {{"Drag", "Orbit"},
                                                           {"Right drag", "Look around"},
                                                           {"Shift+drag", "Pan; or middle drag"},
                                                           {"Ctrl+drag", "Move the sun"},
                                                           {"Wheel", "Zoom"},
                                                           {"W A S D Q E", "Fly; Shift is faster"},
                                                           {"Home", "First view"},
                                                           {"1 2 3", "Colour, mask, cascades"},
                                                           {"H", "Hide all text"},
                                                           {"Ctrl+Q", "Quit"}};

bool pressed(int key) { return ImGui::IsKeyPressed(key, false); }

void applyShortcuts(State& state, const Stage& stage) {
    if (ImGui::GetIO().KeyCtrl) {
        state.requests.copyCommand |= pressed(GLFW_KEY_C);
        state.requests.quit |= pressed(GLFW_KEY_Q);
        return;
    }
    Shot& shot = state.shot;
    state.requests.screenshot |= pressed(GLFW_KEY_F12);
    state.playing ^= pressed(GLFW_KEY_SPACE);
    shot.withMaps ^= pressed(GLFW_KEY_M);
    state.showPanel ^= pressed(GLFW_KEY_H);
    shot.withClassic ^= pressed(GLFW_KEY_B);
    shot.withTiles ^= pressed(GLFW_KEY_T);
    if (pressed(GLFW_KEY_F)) shot.toggleFrozen();
    if (pressed(GLFW_KEY_HOME)) shot.view = shot.seenFrom(stage.firstView());
    if (pressed(GLFW_KEY_1)) shot.settings.show = renderer::Show::Color;
    if (pressed(GLFW_KEY_2)) shot.settings.show = renderer::Show::Mask;
    if (pressed(GLFW_KEY_3)) shot.settings.show = renderer::Show::Cascades;
}

void fly(scene::View& view, double seconds) {
    const auto axis = [](int less, int more) { return int{ImGui::IsKeyDown(more)} - int{ImGui::IsKeyDown(less)}; };
    const glm::dvec3 heading(axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_Q, GLFW_KEY_E), axis(GLFW_KEY_W, GLFW_KEY_S));
    if (heading == glm::dvec3(0) || ImGui::GetIO().KeyCtrl) return;
    const double metersPerSecond =
        kTargetDistancesPerSecond * targetMeters(view) * (ImGui::GetIO().KeyShift ? kShiftSpeedUp : 1);
    travel(view, glm::normalize(heading) * metersPerSecond * seconds);
}

bool pointsAtDivider(const State& state) {
    const float dividerPixel = state.wipeShare * state.shot.sizePixels().x;
    return state.shot.wipes() && std::abs(ImGui::GetMousePos().x - dividerPixel) < ImGui::GetFontSize();
}

std::optional<size_t> cellPointedAt(const State& state) {
    const ImVec2 mouse = ImGui::GetMousePos();
    for (const MapCell& cell : layOutMapCells(state)) {
        const glm::vec2 share = (glm::vec2(mouse.x, mouse.y) - glm::vec2(cell.rect.x, cell.rect.y)) /
                                glm::vec2(cell.rect.width, cell.rect.height);
        if (share == glm::clamp(share, 0.0F, 1.0F)) return cell.index;
    }
    return {};
}

}  // namespace

std::span<const std::pair<const char*, const char*>> Controls::legend() { return kLegend; }

void Controls::apply(State& state, const Stage& stage, double seconds) {
    const ImGuiIO& io = ImGui::GetIO();
    if (!io.WantTextInput) {
        applyShortcuts(state, stage);
        fly(state.shot.view, seconds);
    }
    if (!ImGui::IsAnyMouseDown()) drag_ = Drag::None;
    if (!io.WantCaptureMouse) {
        press(state);
        if (io.MouseWheel != 0) zoom(state.shot.view, std::pow(kZoomPerStep, io.MouseWheel));
    }
    if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0) drag(state);
}

void Controls::press(State& state) {
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) drag_ = Drag::Look;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Middle)) drag_ = Drag::Pan;
    if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
    if (const std::optional<size_t> cell = cellPointedAt(state)) {
        state.enlargedMapCell = state.enlargedMapCell == cell ? std::nullopt : cell;
    } else if (ImGui::GetIO().KeyCtrl) {
        drag_ = Drag::Sun;
    } else if (ImGui::GetIO().KeyShift) {
        drag_ = Drag::Pan;
    } else {
        drag_ = pointsAtDivider(state) ? Drag::Wipe : Drag::Orbit;
    }
}

void Controls::drag(State& state) const {
    const ImGuiIO& io = ImGui::GetIO();
    scene::View& view = state.shot.view;
    const glm::dvec2 leftAndDownPixels(-io.MouseDelta.x, io.MouseDelta.y);
    const glm::dvec2 degrees = leftAndDownPixels * kDegreesPerPixel;
    const double metersPerPixel = heightMetersAt(view, targetMeters(view)) / state.shot.settings.height;
    switch (drag_) {
        case Drag::Orbit:
            return orbit(view, degrees);
        case Drag::Look:
            return lookAround(view, degrees);
        case Drag::Pan:
            return travel(view, {leftAndDownPixels * metersPerPixel, 0});
        case Drag::Sun:
            // A sun that is ahead follows the mouse.
            return turnSun(view, {degrees.x, -degrees.y});
        case Drag::Wipe:
            state.wipeShare = std::clamp(io.MousePos.x / state.shot.sizePixels().x, 0.0F, 1.0F);
            return;
        case Drag::None:
            return;
    }
}

}  // namespace sunfit::viewer
