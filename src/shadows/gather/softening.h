// What the soft filters make of the drawn maps, on an API without compute.
#pragma once

#include "src/shadows/fit.h"
#include "src/shadows/maps.h"

namespace sunfit::shadows {

class PlainSoftening {
public:
    explicit PlainSoftening(gpu::Device& device) : device_(device) {}

    /// After the fit: finds what each cascade's receivers span. Both record nothing without a soft filter.
    void measure(gpu::Commands& commands, const Receivers& receivers, const Fit& fit);
    /// After the draw: fills `maps.soft()`.
    void record(gpu::Commands& commands, const glsl::Frame& frame, const Fit& fit, const Maps& maps);

    uint64_t bytes() const;

private:
    void blurMoments(gpu::Commands& commands, gpu::Binding constants, const Fit& fit, const Maps& maps);
    void findBlockers(gpu::Commands& commands, const glsl::Frame& frame, gpu::Binding constants, const Fit& fit,
                      const Maps& maps);

    gpu::Device& device_;
    Maxima maxima_;
    BufferPointer extents_;
    /// One cascade's moments, blurred across; or the highest caster of each tile.
    ImagePointer between_;
    ImagePointer patches_;
};

}  // namespace sunfit::shadows
