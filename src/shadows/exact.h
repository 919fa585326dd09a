// The exact filter: an irregular z-buffer. The visible samples are sorted into the cascades' cells, and each surviving
// triangle is tested against those in the cells that it touches.
#pragma once

#include "src/shadows/caster_batch.h"
#include "src/shadows/maps.h"

namespace sunfit::shadows {

class Exact {
public:
    struct Inputs {
        const glsl::Frame& frame;
        const Surfaces& surfaces;
        const Maps& maps;
        bool hostCasters;  ///< They, and nothing else, are in the depth map.
        const gpu::Image& mask;
    };

    /// `maxRanges` lowers the cap of the list of ranges; zero leaves it.
    Exact(gpu::Device& device, uint32_t maxRanges)
        : device_(device), maxRanges_(maxRanges != 0 ? maxRanges : UINT32_MAX) {}

    void record(const CasterPasses& passes, const Inputs& inputs);

    uint64_t bytes() const;

private:
    glsl::Tracing reserve(const CasterPasses& passes, const glsl::Frame& frame);
    void sortSamples(const CasterPasses& passes, const Inputs& inputs, const glsl::Tracing& round,
                     const gpu::Binding& constants) const;
    void trace(const CasterBatch& batch, const CasterPasses& passes, const gpu::Binding& constants) const;

    gpu::Device& device_;
    uint32_t maxRanges_;
    bool countsAreZero_ = false;
    BufferPointer cellCounts_;
    BufferPointer cellStarts_;
    BufferPointer unsorted_;
    BufferPointer samples_;
    BufferPointer shades_;
    BufferPointer ranges_;
};

}  // namespace sunfit::shadows
