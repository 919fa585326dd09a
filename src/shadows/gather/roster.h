// A caster set's instances as the CPU keeps them, on an API with no indirect draw.
#pragma once

#include <set>

#include "src/shadows/casters/caster_update.h"
#include "src/shadows/gather/crowd.h"
#include "src/shadows/gather/outline.h"

namespace sunfit::shadows {

class Roster {
public:
    /// A shape that is in use.
    struct Group {
        std::shared_ptr<const Outline> outline;
        Crowd crowd;
    };

    /// Does what the kernels of an update do elsewhere, once its uploads are recorded.
    void update(gpu::Commands& commands, const CasterUpdate& update, const CasterBuffers& buffers);

    const glsl::Instance& operator[](uint32_t slot) const { return instances_[slot]; }
    std::vector<const Group*> groupsTouching(const Volume& volume) const;
    /// Of all instances.
    const Box& box() const { return box_; }

private:
    using ShapeKey = std::pair<uint32_t, uint32_t>;  ///< Page and positions.

    void outlineShapes(const PendingGeometry& geometry);
    void edit(const glsl::InstanceEdit& edit, std::set<ShapeKey>& editedShapes);

    std::map<ShapeKey, std::shared_ptr<const Outline>> outlines_;
    size_t outlinesAfterPruning_ = 0;
    std::vector<glsl::Instance> instances_;
    std::map<ShapeKey, Group> groups_;
    Box box_;
};

/// The world's box around a box of the instance's mesh.
Box placedBox(const glsl::Instance& instance, const Box& box);

}  // namespace sunfit::shadows
