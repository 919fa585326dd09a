// Fits the cascades to the analysis, wholly on the GPU, and keeps their history.
#pragma once

#include "src/shadows/gather/maxima.h"
#include "src/shadows/gather/planner.h"

namespace sunfit::shadows {

/// All that a frame's lookups can fall on.
struct Receivers {
    std::span<const Eye> eyes;  ///< The first one's constants are the frame's.
    gpu::BufferRange covers;    ///< The frame's glsl::Cover pieces; any buffer if it has none.

    const glsl::Frame& frame() const { return eyes[0].analysedFrame(); }
    gpu::BufferRange constants() const { return eyes[0].analysedConstants(); }
};

class Fit {
public:
    explicit Fit(gpu::Device& device);

    /// Records zeros for all state; needed once before the first analysis, and after one that no fit followed.
    void reset(gpu::Commands& commands) const;

    /// `casterBox` holds the six keys of the managed casters' box; without it there are none.
    void record(gpu::Commands& commands, const Receivers& receivers, bool spheres, const gpu::Buffer* casterBox);

    const gpu::Buffer& state() const { return *state_; }
    /// A glsl::SunfitFit.
    const gpu::Buffer& cascades() const { return *cascades_; }
    /// A glsl::History, whose grids are the cascades as casters are drawn into them.
    const gpu::Buffer& grids() const { return *history_; }
    uint64_t bytes() const { return maxima_.bytes(); }

private:
    void recordBounds(gpu::Commands& commands, const Receivers& receivers, bool spheres);
    void bound(gpu::Commands& commands, const glsl::Frame& frame, const Eye& eye, const gpu::BufferRange* covers);

    gpu::Device& device_;
    BufferPointer state_;
    BufferPointer history_;
    BufferPointer plan_;
    BufferPointer cascades_;
    // Only without compute.
    std::optional<Planner> planner_;
    Maxima maxima_;
};

}  // namespace sunfit::shadows
