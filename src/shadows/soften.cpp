#include "src/shadows/soften.h"

#include "shadow_shaders.h"

namespace sunfit::shadows {

using gpu::storage;
using gpu::texture;
using gpu::uniform;

void recordSoftening(gpu::Commands& commands, const glsl::Frame& frame, const Fit& fit, const Tiles& tiles,
                     const Maps& maps) {
    if (frame.lookup.softFilter == 0) return;
    const gpu::Binding constants = uniform(commands.uploadValue(frame));
    const gpu::Binding states = storage(tiles.states());
    const auto readMaps = [&](const gpu::Shader& kernel, gpu::Groups groups, const auto&... own) {
        computeBarrier(commands);
        commands.dispatch({&kernel, {maps.layout().stores}},
                          {uniform(fit.cascades()), texture(maps.depths()), texture(maps.words()), gpu::sampler(),
                           constants, states, own...},
                          groups);
    };
    if (frame.lookup.softFilter == glsl::kSunfitMoments) {
        commands.barrier(gpu::kAnyGpu, gpu::kCompute);
        commands.dispatch({&shaders::spanMoments}, {constants, states, storage(fit.cascades())}, {});
        const uint32_t groups = gpu::groupsFor(maps.layout().resolution, 16);
        readMaps(maps.layout().softFormat == gpu::Format::Rgba16Float ? shaders::blurMoments16 : shaders::blurMoments32,
                 {groups, groups, frame.cascadeCount}, gpu::storageImage(maps.soft()));
    } else {
        readMaps(shaders::findCeilings, patchGroups(frame));
        computeBarrier(commands);
        commands.dispatch({&shaders::findBlockers},
                          {uniform(fit.cascades()), constants, states, gpu::storageImage(maps.soft())},
                          patchGroups(frame));
    }
    commands.endStage("soften");
}

}  // namespace sunfit::shadows
