// The model as a sunfit caster set, which also poses its skinned and morphed instances.
#pragma once

#include "renderer/library.h"
#include "renderer/model.h"

namespace sunfit::renderer {

inline sunfit_box declaredBox(const scene::Box& box) {
    return {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
}

class Casters {
public:
    /// Registers the model as it stands, on all cores.
    Casters(Backend& backend, sunfit_context& context, const Model& model);

    /// Tells sunfit of the placements that have changed, and records its update.
    void update(gpu::Commands& commands, std::span<const uint32_t> changed);

    /// Of a placement with a deformation, after the update.
    PosedVertices posedVertices(uint32_t placement) const;

    sunfit_casters* handle() const { return casters_.get(); }

private:
    std::vector<sunfit_alpha_image> addAlphaImages();
    sunfit_mesh addMesh(const Part& part, std::span<const sunfit_alpha_image> alphaImages);
    sunfit_instance_desc describe(const Placement& placement) const;
    void setPose(uint32_t placement);

    Backend& backend_;
    const Model& model_;
    Handle<sunfit_casters> casters_{nullptr, sunfit_casters_destroy};
    std::vector<sunfit_mesh> meshes_;         ///< One a part; zero where it neither casts nor deforms.
    std::vector<sunfit_instance> instances_;  ///< One a placement, likewise.
};

}  // namespace sunfit::renderer
