// One page of casters on its way through culling, for the maps or for the exact filter.
#pragma once

#include "src/shadows/lists.h"

namespace sunfit::shadows {

/// What is the same for every page of a frame.
struct CasterPasses {
    gpu::Commands& commands;
    const gpu::Capabilities& device;
    const Settings& settings;
    const Fit& fit;
    const Tiles& tiles;
    const Lists& lists;
    const CasterBuffers* casters;  ///< Optional.

    uint32_t pageCount() const {
        return casters != nullptr && casters->slotCount > 0 ? static_cast<uint32_t>(casters->pages.size()) : 0;
    }
    /// Waits for those that use the lists, and empties them.
    void emptyLists() const;
};

class CasterBatch {
public:
    /// The lists must be empty. `who` rasterises into the maps; without it, the batch is for the exact filter.
    CasterBatch(const CasterPasses& passes, uint32_t page, const std::optional<Rasterizers>& who);

    void cull() const;
    /// Empties the large triangles that others hide, for whatever draws them without reading the floors.
    void occlude() const;

    gpu::BufferRange constants() const { return constants_; }
    uint32_t anyAlphaTest() const { return passes_.casters->totals.alphaTested > 0 ? 1 : 0; }

    /// After a barrier, dispatches as many groups as the list at `argumentsOffset` in glsl::Lists asks for.
    template <typename... Own>
    void runOverList(const gpu::ComputeProgram& kernel, size_t argumentsOffset, const Own&... own) const {
        passes_.commands.barrier(gpu::kCompute, gpu::kCompute | gpu::kIndirect);
        dispatchOver(kernel, argumentsOffset, own...);
    }
    /// The same with no barrier. Where the list was complete at an earlier one, a barrier that does not wait for
    /// arguments costs half as much.
    template <typename... Own>
    void dispatchOver(const gpu::ComputeProgram& kernel, size_t argumentsOffset, const Own&... own) const {
        withBindings(
            [&](gpu::Bindings all) {
                passes_.commands.dispatchIndirect(kernel, all, passes_.lists.arguments(argumentsOffset));
            },
            own...);
    }

private:
    /// What shaders/common/batch.glsl declares, then a pass's own.
    template <typename Use, typename... Own>
    void withBindings(Use use, const Own&... own) const {
        use({gpu::uniform(passes_.fit.cascades()), gpu::storage(passes_.tiles.floors()),
             gpu::uniform(passes_.fit.grids()), gpu::storage(*passes_.casters->pages[batch_.page]),
             gpu::uniform(constants_), gpu::storage(*passes_.casters->instances), gpu::storage(passes_.lists.header()),
             gpu::storage(passes_.lists.bundles()), own...});
    }

    const CasterPasses& passes_;
    bool anyInCompute_;
    bool anyInHardware_;
    bool binned_;
    glsl::Batch batch_;
    gpu::BufferRange constants_;
};

}  // namespace sunfit::shadows
