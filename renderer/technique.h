// The seam between the renderer and whatever turns its G-buffer into a shadow mask.
#pragma once

#include "renderer/assets.h"
#include "renderer/camera.h"
#include "renderer/casters.h"
#include "renderer/targets.h"

namespace sunfit::renderer {

/// What the passes of one frame share.
struct FrameInputs {
    /// Camera, sun and casters, as sunfit is told them.
    sunfit_frame declared() const {
        const glm::dvec3 towardSun = view.towardSun.value_or(glm::dvec3(0));
        return {.camera = camera.declared,
                .toward_sun = {towardSun.x, towardSun.y, towardSun.z},
                .casters = casters.handle(),
                .forget_history = settings.forgetHistory,
                .cover_boxes = seeThroughBoxes.data(),
                .cover_box_count = static_cast<uint32_t>(seeThroughBoxes.size()),
                .cover_distances = {0, shaftMeters}};
    }

    /// Whether anything is shadowed that the mask does not hold.
    bool needsMaps() const { return !seeThroughBoxes.empty() || shaftMeters > 0; }

    const Model& model;
    const Assets& assets;
    const Casters& casters;
    const Targets& targets;
    const scene::View& view;
    const Camera& camera;
    const Settings& settings;
    bool ownDepth = false;  ///< Fragment shaders work out the depth.
    /// Around the see-through surfaces in view.
    std::vector<sunfit_box> seeThroughBoxes;
    /// How far from the camera fog is shadowed; zero without fog.
    double shaftMeters = 0;
};

class ShadowTechnique {
public:
    virtual ~ShadowTechnique() = default;

    /// Fills the viewport of `frame.targets.mask` for later compute shaders. Its last stage ends with the mask.
    virtual void record(gpu::Commands& commands, const FrameInputs& frame) = 0;

    /// Of the last frame, once it has completed.
    virtual ShadowWork work() const = 0;

    /// The cascades that were just recorded, for Show::Cascades; none from a technique that cannot show them.
    virtual gpu::BufferRange fitBuffer() const { return {}; }
};

}  // namespace sunfit::renderer
