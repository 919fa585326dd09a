// What to measure, beyond the settings of a frame.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace sunfit::bench {

enum class Technique {
    Sunfit,
    Classic,  ///< Cascades between the near plane and the scene's far side, a snapped sphere each.
    Single,   ///< One map around the visible meshes' boxes, with as many texels as all the cascades.
    Host,     ///< sunfit's cascades, with the baselines' chunks as host-drawn casters.
};

inline const char* nameOf(Technique technique) {
    return std::array{"sunfit", "classic", "single", "host"}[static_cast<size_t>(technique)];
}

struct Options {
    uint32_t frames = 20;
    /// Zero: as sunfit's.
    uint32_t baselineCascades = 0;
    uint32_t baselineResolution = 0;
    bool moving = false;
    bool animated = false;
    bool hostDrawn = false;
    bool withBaseline = true;
    bool withQuality = true;
};

}  // namespace sunfit::bench
