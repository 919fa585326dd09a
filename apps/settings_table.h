// The settings of a picture, by name. The command line, the viewer's panel and the command that it copies are all made
// from this table, so a row or a choice that is added here appears in all three.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "renderer/settings.h"

namespace sunfit::apps {

struct Choice {
    std::string name;
    int value = 0;
};

/// "first|second|third".
std::string namesOf(std::span<const Choice> choices);
/// Throws std::runtime_error, with a line that names `option`, unless `text` is one of the names.
int parseChoice(std::string_view option, std::string_view text, std::span<const Choice> choices);

struct Setting {
    enum class Kind {
        Choice,
        Count,   ///< A whole number from `least` to `most`.
        Amount,  ///< A finite number above zero.
        Flag,    ///< Given, it turns the field from its default.
    };

    /// Any field travels as a double, which holds each of their types exactly.
    struct Field {
        std::function<double(const renderer::Settings&)> get;
        std::function<void(renderer::Settings&, double)> set;
    };

    std::string option;
    std::string help;
    Kind kind = Kind::Choice;
    Field field;
    std::vector<Choice> choices;
    uint32_t least = 0;
    uint32_t most = 0;
    std::string unit = "N";
    /// What the library reads a zero as. Where that is no fixed value, a count or an amount of zero is unset.
    double zeroMeans = 0;
    /// Set, an amount may be given as zero, and then becomes this: zero, or something too small to tell from it.
    std::optional<double> zeroBecomes;

    double valueIn(const renderer::Settings& settings) const;
    /// Where the option is not given.
    double defaultValue() const;
    /// Throws std::runtime_error with a line that names the option.
    double parse(std::string_view text) const;
    /// The text that `parse` turns into `value`.
    std::string spell(double value) const;
};

struct SettingGroup {
    std::string title;
    std::vector<Setting> settings;
};

std::span<const SettingGroup> settingsTable();

}  // namespace sunfit::apps
