// The receiver tiles: which parts of the maps will be read, down to what depth, and which of those are already drawn.
#pragma once

#include "src/shadows/fit.h"

namespace sunfit::shadows {

/// A group for each patch of 8 x 8 tiles.
gpu::Groups patchGroups(const glsl::Frame& frame);

class Tiles {
public:
    explicit Tiles(gpu::Device& device);

    /// Records that nothing is drawn, which must be true of the maps.
    void reset(gpu::Commands& commands) const;

    /// `changes` are the casters' old and new states since the last frame. Needs the frame's lists emptied, and leaves
    /// in them what must be cleared.
    void record(gpu::Commands& commands, const Receivers& receivers, const Fit& fit, gpu::BufferRange changes,
                const gpu::Buffer& lists) const;

    const gpu::Buffer& states() const { return *states_; }
    const gpu::Buffer& floors() const { return *floors_; }
    const gpu::Buffer& clears() const { return *clears_; }
    uint64_t bytes() const { return states_->bytes() + floors_->bytes() + clears_->bytes(); }

private:
    BufferPointer states_;
    BufferPointer floors_;
    BufferPointer clears_;
};

}  // namespace sunfit::shadows
