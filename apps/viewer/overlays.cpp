#include "apps/viewer/overlays.h"

#include <fmt/core.h>
#include <imgui.h>

#include "apps/viewer/map_cells.h"

namespace sunfit::viewer {
namespace {

using Columns = std::vector<const renderer::Statistics*>;

constexpr ImGuiWindowFlags kOverlay = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                                      ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing;

/// `pivot` is the point of the box, from 0 to 1, that lies at `place`.
void showText(const char* name, ImVec2 place, ImVec2 pivot, const std::string& text) {
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
    ImGui::Begin(name, nullptr, kOverlay);
    ImGui::TextUnformatted(text.c_str());
    ImGui::End();
}

/// All the techniques' stages, each technique's in its own order.
std::vector<std::string> stageNames(const Columns& columns) {
    std::vector<std::string> names;
    for (const renderer::Statistics* column : columns) {
        auto later = names.end();
        std::for_each(column->stages.rbegin(), column->stages.rend(), [&](const renderer::StageTime& stage) {
            const auto known = std::find(names.begin(), names.end(), stage.name);
            later = known != names.end() ? known : names.insert(later, stage.name);
        });
    }
    return names;
}

std::string timingTable(const Columns& columns) {
    using renderer::Statistics;
    std::string table = fmt::format("{:<14}{:>10}{}", "GPU ms", "sunfit", columns.size() > 1 ? "   classic" : "");
    const auto addRow = [&](std::string_view name, const std::function<std::string(const Statistics&)>& cell) {
        table += fmt::format("\n{:<14}", name);
        for (const Statistics* column : columns) table += fmt::format("{:>10}", cell(*column));
    };
    const auto spell = [](double milliseconds) { return fmt::format("{:.3f}", milliseconds); };
    for (const std::string& name : stageNames(columns)) {
        addRow(" " + name, [&](const Statistics& of) {
            const auto named = [&](const renderer::StageTime& stage) { return stage.name == name; };
            const auto stage = std::find_if(of.stages.begin(), of.stages.end(), named);
            return stage != of.stages.end() ? spell(stage->milliseconds) : "";
        });
    }
    addRow("shadows, GPU", [&](const Statistics& of) { return spell(of.shadowsGpuMs); });
    addRow("shadows, CPU", [&](const Statistics& of) { return spell(of.shadowsCpuMs); });
    addRow("triangles", [](const Statistics& of) { return std::to_string(of.work.counters.triangles_rasterized); });
    addRow(" in compute", [](const Statistics& of) { return std::to_string(of.work.counters.triangles_in_compute); });
    addRow("maps, MiB",
           [](const Statistics& of) { return fmt::format("{:.1f}", std::ldexp(of.work.info.map_bytes, -20)); });
    return table;
}

void showWipeNames(const State& state) {
    const float dividerPixel = state.shot.sizePixels().x * state.wipeShare;
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    showText("left", {dividerPixel - gap, gap}, {1, 0}, "< sunfit");
    showText("right", {dividerPixel + 1 + gap, gap}, {0, 0}, "classic >");
}

}  // namespace

void showOverlays(const State& state, Viewport& viewport, const std::string& deviceName) {
    if (!state.showPanel) return;
    if (const std::vector<MapCell> cells = layOutMapCells(state); !cells.empty()) labelMapCells(cells, viewport.fit());
    Columns columns = {&viewport.sunfit().statistics};
    if (state.shot.wipes()) {
        columns.push_back(&viewport.classic().statistics);
        showWipeNames(state);
    }
    const renderer::Settings& settings = state.shot.settings;
    const std::string text =
        fmt::format("{}\n{}x{}, sample {} of {}\n{}", deviceName.substr(0, deviceName.find(" (")), settings.width,
                    settings.height, viewport.samplesDone(), renderer::sampleCountOf(settings), timingTable(columns));
    // In a narrow window the panel comes first.
    const float widthPixels = state.shot.sizePixels().x;
    if (state.enlargedMapCell || ImGui::CalcTextSize(text.c_str()).x > widthPixels - state.panelPixels) return;
    showText("timings", {widthPixels, 0}, {1, 0}, text);
}

void showNotice(const State& state, const Notice& notice) {
    if (!state.showPanel && !notice.isError) return;
    const glm::vec2 size = state.shot.sizePixels();
    const float left = size.x > 2 * state.panelPixels ? state.panelPixels : 0;
    ImGui::SetNextWindowPos({(left + size.x) / 2, size.y}, ImGuiCond_Always, {0.5F, 1});
    ImGui::Begin("notice", nullptr, kOverlay | ImGuiWindowFlags_Tooltip);
    ImGui::PushTextWrapPos(std::max(size.x - left - ImGui::GetFontSize(), 1.0F));
    ImGui::TextColored(notice.isError ? ImVec4(1, 0.5F, 0.4F, 1) : ImVec4(1, 1, 1, 1), "%s", notice.text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::End();
}

}  // namespace sunfit::viewer
