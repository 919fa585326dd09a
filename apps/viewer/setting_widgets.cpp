#include "apps/viewer/setting_widgets.h"

#include <bit>

#include <imgui.h>

namespace sunfit::viewer {
namespace {

using apps::Setting;

/// Wider ranges get a menu of powers of two, because a slider would reallocate the maps at every step of a drag.
constexpr uint32_t kMostSliderSteps = 16;

bool canBeUnset(const Setting& setting) { return setting.defaultValue() == 0; }

bool chooseAmong(const char* label, const Setting& setting, const std::vector<double>& values, double& value) {
    const auto nameOf = [&](double named) {
        return named == 0 && setting.kind == Setting::Kind::Count ? "default" : setting.spell(named);
    };
    if (!ImGui::BeginCombo(label, nameOf(value).c_str(), ImGuiComboFlags_HeightLargest)) return false;
    const double before = value;
    for (const double offered : values) {
        if (ImGui::Selectable(nameOf(offered).c_str(), offered == before)) value = offered;
    }
    ImGui::EndCombo();
    return value != before;
}

bool editChoice(const char* label, const Setting& setting, double& value) {
    std::vector<double> values(setting.choices.size());
    for (size_t i = 0; i < values.size(); ++i) values[i] = setting.choices[i].value;
    return chooseAmong(label, setting, values, value);
}

bool editCount(const char* label, const Setting& setting, double& value) {
    if (setting.most - setting.least <= kMostSliderSteps) {
        const glm::dvec2 range(setting.least, setting.most);
        return ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &range.x, &range.y, "%.0f",
                                   ImGuiSliderFlags_AlwaysClamp);
    }
    std::vector<double> values(canBeUnset(setting) ? 1 : 0);
    for (uint64_t power = std::bit_ceil(setting.least); power <= setting.most; power *= 2) {
        values.push_back(static_cast<double>(power));
    }
    return chooseAmong(label, setting, values, value);
}

bool editFlag(const char* label, const Setting& setting, double& value) {
    bool given = value == setting.parse("");
    if (!ImGui::Checkbox(label, &given)) return false;
    value = given ? setting.parse("") : setting.defaultValue();
    return true;
}

bool edit(const char* label, const Setting& setting, double& value) {
    if (setting.kind == Setting::Kind::Choice) return editChoice(label, setting, value);
    if (setting.kind == Setting::Kind::Count) return editCount(label, setting, value);
    if (setting.kind == Setting::Kind::Flag) return editFlag(label, setting, value);
    return dragAmount(label, value, canBeUnset(setting) ? 0 : 1e-6, 1e9, value == 0 ? "%.0f (off)" : "%.4g");
}

}  // namespace

void editSettings(const apps::SettingGroup& group, renderer::Settings& settings) {
    for (const Setting& setting : group.settings) {
        double value = setting.valueIn(settings);
        if (edit(setting.option.substr(2).c_str(), setting, value)) setting.field.set(settings, value);
        explain(setting.help.c_str());
    }
}

bool dragAmount(const char* label, double& value, double least, double most, const char* format) {
    const auto perPixel = static_cast<float>(0.01 * std::max(std::abs(value), 0.1));
    return ImGui::DragScalar(label, ImGuiDataType_Double, &value, perPixel, &least, &most, format,
                             ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
}

void explain(const char* text) {
    if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) ImGui::SetTooltip("%s", text);
}

}  // namespace sunfit::viewer
