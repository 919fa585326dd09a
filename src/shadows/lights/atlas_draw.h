// Culls a caster set for each tile of the atlas, and draws it, a page at a time.
#pragma once

#include "src/shadows/casters/caster_buffers.h"
#include "src/shadows/gather/draws.h"

namespace sunfit::shadows {

class AtlasDraw {
public:
    AtlasDraw(gpu::Device& device, uint32_t maxListEntries);

    /// Makes room for a frame. Throws Misuse if the device has too little. `casters` is optional.
    void reserve(const CasterBuffers* casters, const std::vector<glsl::DrawnLight>& lights, uint32_t viewMask);
    /// With the same casters and lights. Returns the number of render passes.
    uint32_t record(gpu::Commands& commands, const CasterBuffers* casters, const std::vector<glsl::DrawnLight>& lights,
                    const gpu::Image& atlas);

    /// Starts with a glsl::LightTotals.
    const gpu::Buffer& runs() const { return *runs_; }
    uint64_t bytes() const { return bytesOf({&runs_, &list_}) + plain_.bytes(); }

private:
    struct Page;
    void cull(const Page& page) const;
    void drawRuns(const Page& page, const std::vector<glsl::DrawnLight>& lights, bool alphaTested) const;

    gpu::Device& device_;
    PlainDraw plain_;
    uint32_t maxListEntries_;
    BufferPointer runs_;
    BufferPointer list_;
    glsl::LightBatch batch_{};
};

}  // namespace sunfit::shadows
