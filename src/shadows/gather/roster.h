// A caster set's instances as the CPU keeps them, on an API with no indirect draw.
#pragma once

#include "src/shadows/casters/caster_update.h"
#include "src/shadows/gather/outline.h"
#include "src/shadows/volume.h"

namespace sunfit::shadows {

class Roster {
public:
    struct Entry {
        glsl::Instance instance{.page = glsl::kAbsent};
        std::shared_ptr<const Outline> outline;
        Box box;  ///< In the world.
    };

    /// Does what the kernels of an update do elsewhere, once its uploads are recorded.
    void update(gpu::Commands& commands, const CasterUpdate& update, const CasterBuffers& buffers);

    const Entry& operator[](uint32_t slot) const { return entries_[slot]; }
    /// Those that are in use, with the instances of one shape together.
    std::span<const uint32_t> slots() const { return order_; }
    /// Of all instances.
    const Box& box() const { return box_; }

private:
    using ShapeKey = std::pair<uint32_t, uint32_t>;  ///< Page and positions.

    void outlineShapes(const PendingGeometry& geometry);
    void edit(gpu::Commands& commands, std::span<const glsl::InstanceEdit> edits, const gpu::Buffer& instances);

    std::map<ShapeKey, std::shared_ptr<const Outline>> outlines_;
    size_t outlinesAfterPruning_ = 0;
    std::vector<Entry> entries_;
    std::vector<uint32_t> order_;
    Box box_;
};

/// The world's box around a box of the instance's mesh.
Box placedBox(const glsl::Instance& instance, const Box& box);
bool touches(const Volume& volume, const Box& box);

}  // namespace sunfit::shadows
