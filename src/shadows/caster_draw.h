// Culls and draws one frame's casters into a view's maps.
#pragma once

#include <functional>

#include "src/shadows/lists.h"
#include "src/shadows/maps.h"
#include "src/shadows/tiles.h"

namespace sunfit::shadows {

/// Records the host's draws into some cascades, inside a pass.
using HostDraw = std::function<void(uint32_t firstCascade, uint32_t cascadeCount)>;

struct CasterDraw {
    gpu::Commands& commands;
    const gpu::Capabilities& device;
    const Settings& settings;
    const Fit& fit;
    const Tiles& tiles;
    const Lists& lists;
    const Maps& maps;
    const CasterBuffers* casters;     ///< Optional.
    const HostDraw& drawHostCasters;  ///< May be empty.
    bool nothingKept;                 ///< No tile is cached, so passes can start with a real clear.

    /// Returns the number of render passes.
    uint32_t record() const;

private:
    void cullAndRasterize(uint32_t page) const;
    void occlude() const;
    uint32_t recordPasses(uint32_t page, bool hardwareCasters) const;
    void drawDirect(const gpu::Buffer& page, uint32_t cascade, const gpu::Binding& cascadeBlock) const;
    void drawRuns(const gpu::Buffer& page, uint32_t cascade) const;
    gpu::DrawProgram program(const gpu::Shader& plain, const gpu::Shader& layered) const;
};

}  // namespace sunfit::shadows
