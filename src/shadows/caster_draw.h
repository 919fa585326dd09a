// Draws one frame's casters into a view's maps.
#pragma once

#include <functional>

#include "src/shadows/caster_batch.h"
#include "src/shadows/maps.h"

namespace sunfit::shadows {

/// Records the host's draws into some cascades, inside a pass.
using HostDraw = std::function<void(uint32_t firstCascade, uint32_t cascadeCount)>;

struct CasterDraw : CasterPasses {
    const Maps& maps;
    Rasterizers who;
    const HostDraw& drawHostCasters;  ///< May be empty.
    bool nothingKept;                 ///< No tile is cached, so passes can start with a real clear.

    uint32_t frozenCascades;

    /// Returns the number of render passes.
    uint32_t record() const;

private:
    void drawWide(const CasterBatch& batch) const;
    void cullAndRasterize(uint32_t page) const;
    uint32_t recordPasses(uint32_t page, bool hardwareCasters) const;
    void drawSquares(uint32_t page, bool hardwareCasters, uint32_t first, uint32_t count) const;
    void drawDirect(const gpu::Buffer& page, uint32_t cascade, const gpu::Binding& cascadeBlock) const;
    void drawRuns(const gpu::Buffer& page, uint32_t cascade) const;
    gpu::DrawProgram program(const gpu::Shader& plain, const gpu::Shader& layered) const;
};

}  // namespace sunfit::shadows
