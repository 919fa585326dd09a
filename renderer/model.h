// A scene in the form that is drawn, on the CPU: meshes as parts, and where each part stands now.
#pragma once

#include <deque>
#include <span>

#include "scene/pose.h"

namespace sunfit::renderer {

/// How much of a part casts, and shows in the mask.
enum class Solidity { None, CutOut, Whole };

/// A mesh, or a piece of a very large one.
struct Part {
    const scene::Mesh* mesh = nullptr;
    const scene::Material* material = nullptr;
    /// Where this part's zero lies in the scene's mesh.
    glm::dvec3 origin{0};
    Solidity solidity = Solidity::Whole;
    /// Some of it may let light through to the camera.
    bool seeThrough = false;
    bool deforms = false;
    uint32_t firstPlacement = 0;
    uint32_t placementCount = 0;
};

/// One part of one of the scene's instances.
struct Placement {
    uint32_t part = 0;
    uint32_t instance = 0;
    uint32_t deformation = scene::kNone;  ///< Within the pose.
    glm::dmat4 worldFromPart{1};
    scene::Box bounds;
    bool mirrored = false;
};

class Model {
public:
    static constexpr uint32_t kMaxPartTriangles = 2'000'000;

    /// Keeps a reference to `scene`.
    explicit Model(const scene::Scene& scene, uint32_t maxPartTriangles = kMaxPartTriangles);
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;

    /// Poses the scene. Returns the placements that have moved or bent.
    std::vector<uint32_t> setTime(std::optional<double> seconds);

    const scene::Scene& scene() const { return scene_; }
    const scene::Pose& pose() const { return pose_; }
    const scene::Box& bounds() const { return bounds_; }
    /// In the order of their materials.
    std::span<const Part> parts() const { return parts_; }
    /// In the order of their parts.
    std::span<const Placement> placements() const { return placements_; }

private:
    std::vector<Part> partsOf(const scene::Mesh& mesh, uint32_t maxPartTriangles);
    void place();

    const scene::Scene& scene_;
    std::optional<double> seconds_;
    scene::Pose pose_;
    scene::Box bounds_;
    std::deque<scene::Mesh> alteredMeshes_;
    std::vector<Part> parts_;
    std::vector<Placement> placements_;
};

}  // namespace sunfit::renderer
