#include "src/shadows/resolve.h"

#include "shadow_shaders.h"

namespace sunfit::shadows {

void recordResolve(gpu::Commands& commands, const glsl::Frame& frame, gpu::BufferRange fit, const Maps& maps,
                   const Surfaces& surfaces, const gpu::Image& mask, bool inRuns) {
    commands.dispatch({inRuns ? &shaders::resolveInRuns : &shaders::resolve,
                       {surfaces.normals != nullptr, frame.lookup.filterRadius, maps.layout().stores,
                        frame.cascadeCount, !inRuns && (frame.flags & glsl::kSoftware) != 0, frame.lookup.softFilter}},
                      {gpu::uniform(fit), gpu::texture(maps.depths()), gpu::texture(maps.words()), gpu::sampler(),
                       gpu::uniform(commands.uploadValue(frame)), gpu::texture(*surfaces.depth),
                       gpu::texture(surfaces.normalsOrDepth()), gpu::storageImage(mask), gpu::texture(maps.soft())},
                      {gpu::groupsFor(frame.camera.viewport[2], inRuns ? glsl::kRunPixels : 16),
                       gpu::groupsFor(frame.camera.viewport[3], 8),
                       1,
                       {frame.camera.viewport[0], frame.camera.viewport[1]}});
}

}  // namespace sunfit::shadows
