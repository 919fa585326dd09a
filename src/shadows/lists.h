// The lists that culling fills and the rasterisers read. Their sizes are capped; what does not fit takes a slower path.
#pragma once

#include "src/shadows/casters/caster_buffers.h"
#include "src/shadows/tiles.h"

namespace sunfit::shadows {

class Lists {
public:
    /// `maxEntries` lowers the caps; zero leaves them.
    Lists(gpu::Device& device, uint32_t maxEntries);

    /// Throws Misuse if the set has more clusters than the device can list.
    void reserve(const CasterTotals& casters, const Settings& settings);

    /// Empties the lists for another page of casters, or for a new frame along with its clears and the top of its
    /// floors.
    void reset(gpu::Commands& commands, const Tiles& tiles, bool newFrame) const;

    /// A glsl::Lists.
    const gpu::Buffer& header() const { return *header_; }
    gpu::BufferRange arguments(size_t offsetBytes) const {
        return {*header_, offsetBytes, sizeof(glsl::DrawArguments)};
    }
    const gpu::Buffer& bundles() const { return *bundles_; }
    const gpu::Buffer& survivors() const { return *survivors_; }
    const gpu::Buffer& triangles() const { return *triangles_; }
    const gpu::Buffer& directDraws() const { return *directDraws_; }
    const gpu::Buffer& jobs() const { return *jobs_; }
    const gpu::Buffer& wide() const { return *wide_; }
    gpu::BufferRange occluders() const {
        return {*occluders_, 0, std::max(batch_.occluderCapacity, 1U) * sizeof(uint32_t)};
    }
    /// With the capacities filled in.
    const glsl::Batch& batch() const { return batch_; }
    uint64_t bytes() const;

private:
    uint32_t reserveList(BufferPointer& list, uint64_t wanted, uint64_t cap, uint64_t entryBytes);

    gpu::Device& device_;
    uint32_t maxEntries_;
    uint32_t spillBands_ = 1;
    glsl::Batch batch_{};
    BufferPointer header_;
    BufferPointer bundles_;
    BufferPointer survivors_;
    BufferPointer triangles_;
    BufferPointer directDraws_;
    BufferPointer jobs_;
    BufferPointer wide_;
    BufferPointer occluders_;
};

}  // namespace sunfit::shadows
