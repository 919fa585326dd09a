// Draws a frame's casters into the sun's maps and the lights' atlas, on an API without compute.
#pragma once

#include "src/shadows/caster_draw.h"
#include "src/shadows/lights/atlas.h"
#include "src/shadows/volume.h"

namespace sunfit::shadows {

class PlainDraw {
public:
    explicit PlainDraw(gpu::Device& device) : device_(device) {}

    /// Notes, at the fit, where casters can matter. `hasDepth` is false for a frame of covers alone.
    void aim(const sunfit_frame& frame, bool hasDepth, const Settings& settings);

    /// Both return the number of render passes. `casters` is optional, and `drawHostCasters` may be empty.
    uint32_t recordCascades(gpu::Commands& commands, const glsl::Frame& frame, const Fit& fit, const Maps& maps,
                            const CasterBuffers* casters, const HostDraw& drawHostCasters);
    uint32_t recordLights(gpu::Commands& commands, const CasterBuffers& casters, uint32_t viewMask,
                          const std::vector<glsl::DrawnLight>& lights, const gpu::Image& atlas);

    uint64_t bytes() const { return bytesOf({&placements_}); }

private:
    gpu::Device& device_;
    Volume receivers_;
    BufferPointer placements_;
};

}  // namespace sunfit::shadows
