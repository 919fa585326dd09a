// The host's meshes and instances. Edits gather on the CPU, and cost nothing further until the next update; an instance
// that stands still is never looked at.
#pragma once

#include <mutex>
#include <variant>

#include "src/shadows/casters/caster_update.h"
#include "src/shadows/casters/names.h"

namespace sunfit::shadows {

/// Every call throws Misuse for bad arguments, and is safe beside any other.
class CasterSet {
public:
    CasterSet(gpu::Device& device, uint64_t number);

    sunfit_alpha_image addAlphaImage(const sunfit_alpha_image_desc& desc);
    void removeAlphaImage(sunfit_alpha_image name);
    sunfit_mesh addMesh(const sunfit_mesh_desc& desc);
    void removeMesh(sunfit_mesh name);

    sunfit_instance addInstance(const sunfit_instance_desc& desc);
    void updateInstance(sunfit_instance name, const sunfit_instance_desc& desc);
    void removeInstance(sunfit_instance name);
    void setPose(sunfit_instance name, const sunfit_pose& pose);
    void setPositions(sunfit_instance name, const sunfit_stream& positions);
    void readTransforms(std::span<const sunfit_instance> names, const sunfit_stream& rows, const Vector& origin);

    void update(gpu::Commands& commands);

    /// These two refuse while edits wait for an update. The second gives positions, then normals if there are any.
    std::shared_ptr<const CasterBuffers> buffers();
    std::array<gpu::BufferRange, 2> posedVertices(sunfit_instance name);

private:
    /// What the next update does to an instance's own vertices.
    using Bend = std::variant<std::monostate, PendingGeometry::Pose, PendingGeometry::Upload, PendingGeometry::Read>;

    struct Instance {
        Shape shape;
        uint32_t hiddenViews = 0;
    };
    struct Edit {
        uint32_t slot = 0;
        std::optional<Matrix> worldFromMesh;
        uint32_t transformRead = glsl::kAbsent;
        Bend bend;
    };
    struct TransformRead {
        BufferRead read;
        std::vector<uint32_t> slots;
    };

    Edit& editOf(uint32_t slot);
    void count(const Shape& shape, int sign);
    void requireUpdated() const;
    CasterUpdate gatherUpdate();
    void settleLastFrame();
    void record(gpu::Commands& commands, CasterUpdate& update);

    gpu::Device& device_;
    std::mutex mutex_;
    // First, since everything below holds spans of its pages.
    Geometry geometry_;
    Names<std::shared_ptr<AlphaImage>> images_;
    Names<std::shared_ptr<const Mesh>> meshes_;
    Names<Instance> instances_;
    CasterTotals totals_;

    PendingGeometry pending_;
    std::vector<Edit> edits_;
    std::vector<uint32_t> editOfSlot_;
    std::vector<TransformRead> transformReads_;
    std::shared_ptr<CasterBuffers> buffers_;

    // The updates of the last frame that had any, with the stores from before them, in case it is discarded.
    gpu::Fate fate_;
    CasterStores storesBefore_;
    std::vector<CasterUpdate> recorded_;
    std::deque<CasterUpdate> lost_;
};

}  // namespace sunfit::shadows
