// A posed scene's solid triangles in Embree: one tree for each distinct shape, and where its copies stand.
#pragma once

#include <memory>

#include <embree3/rtcore.h>

#include "scene/pose.h"

namespace sunfit::reference {

/// Nothing is traced further than this from a tree's origin: Embree takes coordinates only up to about 1.8e18.
inline constexpr double kGreatestMeters = 1e12;

template <auto Release>
struct Releaser {
    void operator()(auto* handle) const { Release(handle); }
};
using EmbreeDevice = std::unique_ptr<RTCDeviceTy, Releaser<rtcReleaseDevice>>;
using EmbreeScene = std::unique_ptr<RTCSceneTy, Releaser<rtcReleaseScene>>;
using EmbreeGeometry = std::unique_ptr<RTCGeometryTy, Releaser<rtcReleaseGeometry>>;

/// A mesh's triangles, moved near their own origin so that single precision holds them well.
struct Shape {
    const scene::Mesh* mesh = nullptr;
    std::vector<glm::vec3> positions;  ///< One a vertex, and one more, since Embree reads 16 bytes at the last.
    glm::dvec3 meshOffset{0};          ///< What was taken from each position.
    bool insideOut = false;            ///< A mirror is baked into `positions`.
    EmbreeScene tree;
};

struct Placement {
    uint32_t shape = 0;
    glm::dmat4 worldFromShape{1};  ///< Always well conditioned.
};

class Geometry {
public:
    Geometry(const scene::Scene& scene, const scene::Pose& pose);

    const scene::Scene& scene() const { return scene_; }
    const Placement& placement(uint32_t index) const { return placements_[index]; }
    const Shape& shapeOf(uint32_t placement) const { return shapes_[placements_[placement].shape]; }

    /// The tree over all placements, with `worldOrigin` moved to zero. Its instance IDs index the placements, and it
    /// calls the filter of a ray's context at every hit.
    EmbreeScene treeAround(const glm::dvec3& worldOrigin) const;

private:
    uint32_t addShape(const scene::Mesh& mesh, const std::vector<glm::vec3>& positions, const glm::dmat3& baked);
    void place(uint32_t shape, const glm::dmat4& worldFromMesh);
    EmbreeScene newTree() const;
    void throwOnError() const;

    const scene::Scene& scene_;
    EmbreeDevice device_;
    std::vector<Shape> shapes_;
    std::vector<Placement> placements_;
};

}  // namespace sunfit::reference
