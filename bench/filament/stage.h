// A scene in Filament, drawn through Vulkan without a window.
#pragma once

#include <memory>

#include "scene/pose.h"
#include "scene/view.h"

namespace sunfit::bench {

struct FilamentSettings {
    uint32_t width = 1920;
    uint32_t height = 1080;
    uint32_t cascadeCount = 4;
    uint32_t resolution = 2048;
    float logWeight = 0.75F;  ///< Of the practical split scheme.
};

/// Holds every solid instance as opaque and undeformed, merged with its neighbours, under one sun.
class FilamentStage {
public:
    /// Throws std::runtime_error if Filament does not start.
    FilamentStage(const scene::Scene& scene, const scene::Pose& pose, const FilamentSettings& settings);
    ~FilamentStage();

    /// Places the camera and the sun, and splits the cascades. `view` has a sun.
    void look(const scene::View& view);

    /// Draws a frame, and returns once the GPU has finished it.
    void draw(bool shadows);

    /// Draws a frame with shadows.
    scene::Image picture();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sunfit::bench
