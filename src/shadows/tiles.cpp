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

void Tiles::record(gpu::Commands& commands, const glsl::Frame& frame, gpu::BufferRange constants,
                   const Analysis& analysis, const Fit& fit, gpu::BufferRange changes, const gpu::Buffer& lists) const {
    commands.dispatch({&shaders::markTiles, {frame.cascadeCount}},
                      {uniform(fit.cascades()), uniform(constants), gpu::texture(analysis.blocks()),
                       gpu::texture(analysis.depth()), storage(*states_)},
                      {frame.regions[0], frame.regions[1], analysis.slices()});
    if (changes.bytes > 0) {
        computeBarrier(commands);
        commands.dispatch(
            {&shaders::touchTiles}, {uniform(constants), uniform(fit.grids()), storage(changes), storage(*states_)},
            linearGroups(static_cast<uint32_t>(changes.bytes / sizeof(glsl::Instance)), frame.cascadeCount));
    }
    computeBarrier(commands);
    const uint32_t patches =
        gpu::groupsFor(static_cast<uint32_t>(frame.lookup.resolution), 8U << frame.lookup.tileShift);
    commands.dispatch({&shaders::buildFloors},
                      {uniform(fit.cascades()), uniform(constants), storage(*states_), storage(*floors_),
                       storage(lists), storage(*clears_)},
                      {patches, patches, frame.cascadeCount});
}

}  // namespace sunfit::shadows
