// Records a caster set's gathered edits.
#pragma once

#include "src/shadows/casters/caster_buffers.h"
#include "src/shadows/casters/geometry.h"
#include "src/shadows/math.h"

namespace sunfit::shadows {

struct CasterUpdate {
    PendingGeometry geometry;
    uint32_t slotCount = 0;
    std::vector<glsl::InstanceEdit> edits;
    std::vector<BufferRead> transformReads;  ///< Their destinations count in `editOfTransform`.
    std::vector<uint32_t> editOfTransform;
};

void recordUpdate(gpu::Device& device, gpu::Commands& commands, const Geometry& geometry, const CasterUpdate& update,
                  CasterBuffers& buffers);

}  // namespace sunfit::shadows
