// The scene's spot and point lights: their shadows by sunfit, and the clusters through which pixels find them.
#pragma once

#include "renderer/technique.h"

namespace sunfit::renderer {

class Lights {
public:
    Lights(Backend& backend, sunfit_context& context);

    /// For a scene that has such lights. Each of its stages' names starts with `kStagePrefix`.
    void record(gpu::Commands& commands, const FrameInputs& frame, gpu::BufferRange frameBlock);
    static constexpr const char* kStagePrefix = "lights_";

    /// What shaders/lights.glsl declares, for the frame that is being recorded.
    std::array<gpu::Binding, 6> bindings() const;

private:
    void drawShadows(gpu::Commands& commands, const FrameInputs& frame, const std::vector<sunfit_light>& lights);

    Backend& backend_;
    Handle<sunfit_lights> shadows_{nullptr, sunfit_lights_destroy};
    std::unique_ptr<gpu::Buffer> clusters_;
    gpu::BufferRange blocks_;
    BorrowedAtlas atlas_;
};

}  // namespace sunfit::renderer
