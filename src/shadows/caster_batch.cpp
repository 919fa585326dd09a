#include "src/shadows/caster_batch.h"

#include "shadow_shaders.h"

namespace sunfit::shadows {

using gpu::storage;

void CasterPasses::emptyLists() const {
    commands.barrier(gpu::kAnyGpu, gpu::kCompute);
    lists.reset(commands, tiles, false);
    computeBarrier(commands);
}

CasterBatch::CasterBatch(const CasterPasses& passes, uint32_t page, const std::optional<Rasterizers>& who)
    : passes_(passes),
      anyInCompute_(!who || who->smallInCompute),
      anyInHardware_(who && !who->largeInCompute),
      binned_(who && who->largeInCompute),
      batch_(passes.lists.batch()) {
    batch_.page = page;
    batch_.instanceCount = passes.casters->slotCount;
    batch_.smallTexels = who ? who->smallTexels : 0;
    batch_.exact = who ? 0 : 1;
    constants_ = passes.commands.uploadValue(batch_);
}

void CasterBatch::cull() const {
    const gpu::Groups groups = linearGroups(gpu::groupsFor(batch_.instanceCount, 64), passes_.settings.cascadeCount);
    withBindings([&](gpu::Bindings all) { passes_.commands.dispatch({&shaders::cullInstances}, all, groups); });
    runOverList(
        {&shaders::cullClusters, {anyInCompute_, !anyInCompute_ && batch_.directCapacity > 0, anyInHardware_, binned_}},
        offsetof(glsl::Lists, bundleGroups), storage(passes_.lists.survivors()), storage(passes_.lists.directDraws()),
        storage(passes_.lists.wide()));
    passes_.commands.endStage("cull");
}

void CasterBatch::occlude() const {
    if (!passes_.settings.culling) return;
    const Lists& lists = passes_.lists;
    const bool software = passes_.device.kind == gpu::Capabilities::Kind::Software;
    for (uint32_t step = 0; step < 2; ++step) {
        passes_.commands.barrier(gpu::kCompute, gpu::kCompute | gpu::kIndirect);
        passes_.commands.dispatchIndirect(
            {&shaders::occlude, {step, software ? 1U : 8U, software ? 8U : 32U}},
            {gpu::uniform(passes_.fit.cascades()), storage(passes_.tiles.floors()), storage(lists.header()),
             storage(lists.triangles()), storage(lists.occluders())},
            lists.arguments(offsetof(glsl::Lists, occluderGroups)));
    }
    passes_.commands.endStage("occlusion");
}

}  // namespace sunfit::shadows
