#include "src/shadows/tiles.h"

#include "shadow_shaders.h"

namespace sunfit::shadows {
namespace {

constexpr uint64_t kAllTiles = uint64_t{glsl::kSunfitMaxCascades} * glsl::kSunfitTilesPerCascade;

}  // namespace

using gpu::storage;
using gpu::uniform;

Tiles::Tiles(gpu::Device& device)
    : states_(device.createBuffer(sizeof(glsl::TileStates), gpu::Memory::Device, "tile states")),
      floors_(device.createBuffer(kAllTiles * sizeof(float), gpu::Memory::Device, "tiles")),
      clears_(device.createBuffer(sizeof(glsl::Clears), gpu::Memory::Device, "tile clears")) {}

void Tiles::reset(gpu::Commands& commands) const { commands.fill(*states_, 0); }

gpu::Groups patchGroups(const glsl::Frame& frame) {
    const uint32_t patches =
        gpu::groupsFor(static_cast<uint32_t>(frame.lookup.resolution), 8U << frame.lookup.tileShift);
    return {patches, patches, frame.cascadeCount};
}

void Tiles::record(gpu::Commands& commands, const Receivers& receivers, const Fit& fit, gpu::BufferRange changes,
                   const gpu::Buffer& lists) const {
    const glsl::Frame& frame = receivers.frame();
    const auto run = [&](const gpu::ComputeProgram& kernel, gpu::Groups groups, const auto&... own) {
        commands.dispatch(kernel, {uniform(fit.cascades()), uniform(receivers.constants()), storage(*states_), own...},
                          groups);
    };
    const gpu::Constants marking = {frame.cascadeCount, frame.lookup.softFilter};
    for (const Eye& eye : receivers.eyes) {
        const Analysis& analysis = eye.analysis();
        commands.dispatch({analysis.inRuns() ? &shaders::markTilesInRuns : &shaders::markTiles, marking},
                          {uniform(fit.cascades()), uniform(eye.analysedConstants()), storage(*states_),
                           gpu::texture(analysis.blocks()), gpu::texture(analysis.depth())},
                          analysis.groupsOverBlocks(1));
        computeBarrier(commands);
    }
    if (frame.coverCount > 0) {
        run({&shaders::markCovers, marking}, linearGroups(frame.coverCount), storage(receivers.covers));
        computeBarrier(commands);
    }
    if (changes.bytes > 0) {
        commands.dispatch(
            {&shaders::touchTiles},
            {uniform(receivers.constants()), uniform(fit.grids()), storage(changes), storage(*states_)},
            linearGroups(static_cast<uint32_t>(changes.bytes / sizeof(glsl::Instance)), frame.cascadeCount));
        computeBarrier(commands);
    }
    const bool penumbras = frame.lookup.softFilter == glsl::kSunfitPenumbras;
    if (penumbras) {
        run({&shaders::spreadMarks}, patchGroups(frame));
        computeBarrier(commands);
    }
    run({&shaders::buildFloors, {penumbras}}, patchGroups(frame), storage(*floors_), storage(lists), storage(*clears_));
}

}  // namespace sunfit::shadows
