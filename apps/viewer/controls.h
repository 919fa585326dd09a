// Mouse and keyboard, outside the panel.
#pragma once

#include "apps/viewer/stage.h"

namespace sunfit::viewer {

class Controls {
public:
    /// Acts on the input of Dear ImGui's current frame. Keys that are held have been so for `seconds`.
    void apply(State& state, const Stage& stage, double seconds);

    /// Gesture and meaning, for the panel.
    static std::span<const std::pair<const char*, const char*>> legend();

private:
    enum class Drag { None, Orbit, Look, Pan, Sun, Wipe };

    void press(State& state);
    void drag(State& state) const;

    Drag drag_ = Drag::None;
};

}  // namespace sunfit::viewer
