#include "src/shadows/gather/softening.h"

#include "shadow_shaders.h"
#include "src/shadows/tiles.h"

namespace sunfit::shadows {

using gpu::storage;
using gpu::storageImage;
using gpu::texture;
using gpu::uniform;

void PlainSoftening::measure(gpu::Commands& commands, const Receivers& receivers, const Fit& fit) {
    const glsl::Frame& frame = receivers.frame();
    if (frame.lookup.softFilter == 0) {
        between_.reset();
        return;
    }
    ensureBuffer(device_, extents_, glsl::kSunfitMaxCascades * sizeof(glsl::uvec4), "extents");
    commands.fill(*extents_, 0);
    const auto measure = [&](const gpu::Shader& kernel, const Eye& eye, const gpu::BufferRange* covers) {
        const auto [size, maxima] =
            maxima_.gather(device_, commands, {&kernel, {frame.cascadeCount, frame.lookup.softFilter}},
                           uniform(fit.cascades()), eye, covers, frame.cascadeCount);
        commands.dispatch({&shaders::foldExtents}, {size, maxima, storage(*extents_)}, {frame.cascadeCount});
    };
    for (const Eye& eye : receivers.eyes) measure(shaders::measureReceivers, eye, nullptr);
    if (frame.coverCount > 0) measure(shaders::measureCovers, receivers.eyes[0], &receivers.covers);
}

void PlainSoftening::record(gpu::Commands& commands, const glsl::Frame& frame, const Fit& fit, const Maps& maps) {
    if (frame.lookup.softFilter == 0) return;
    const gpu::Binding constants = uniform(commands.uploadValue(frame));
    if (frame.lookup.softFilter == glsl::kSunfitMoments) {
        blurMoments(commands, constants, fit, maps);
    } else {
        findBlockers(commands, frame, constants, fit, maps);
    }
}

void PlainSoftening::blurMoments(gpu::Commands& commands, gpu::Binding constants, const Fit& fit, const Maps& maps) {
    const MapLayout& layout = maps.layout();
    const uint32_t side = layout.resolution;
    // Full floats, since rounding twice would let light bleed.
    ensureImage(device_, between_, {gpu::Format::Rgba32Float, side, side, 1, 1, gpu::ImageUse::Storage},
                "moments across");
    commands.dispatch({&shaders::spanMomentsPlain}, {storage(*extents_), storage(fit.cascades())}, {});
    for (uint32_t cascade = 0; cascade < layout.cascadeCount; ++cascade) {
        const gpu::Binding which = uniform(commands.uploadValue(cascade));
        const gpu::Rect square = layout.squareOf(cascade);
        commands.dispatch({&shaders::blurAxis, {0}},
                          {uniform(fit.cascades()), constants, which, texture(maps.depths()), storageImage(*between_)},
                          {side, side});
        commands.dispatch({&shaders::blurAxis, {1}},
                          {uniform(fit.cascades()), constants, which, texture(*between_), storageImage(maps.soft())},
                          {side, side, 1, {square.x, square.y, layout.atlas ? 0 : cascade}});
    }
}

void PlainSoftening::findBlockers(gpu::Commands& commands, const glsl::Frame& frame, gpu::Binding constants,
                                  const Fit& fit, const Maps& maps) {
    const gpu::Groups patches = patchGroups(frame);
    const auto layers = [&](uint32_t side) {
        return gpu::ImageDesc{gpu::Format::R32Float, side, side, patches.z, 1, gpu::ImageUse::Storage};
    };
    ensureImage(device_, between_, layers(8 * patches.x), "ceilings");
    ensureImage(device_, patches_, layers(patches.x), "patch ceilings");
    commands.dispatch({&shaders::findCeilingsPlain},
                      {uniform(fit.cascades()), texture(maps.depths()), storageImage(*between_), gpu::sampler()},
                      patches);
    commands.dispatch({&shaders::reduceMaxima},
                      {uniform(commands.uploadValue(glsl::uvec2{8 * patches.x, 8 * patches.y})), texture(*between_),
                       storageImage(*patches_)},
                      patches);
    commands.dispatch({&shaders::findBlockersPlain},
                      {uniform(fit.cascades()), constants, storage(*extents_), storageImage(maps.soft()),
                       texture(*between_), texture(*patches_)},
                      patches);
}

uint64_t PlainSoftening::bytes() const {
    if (!between_) return 0;
    const gpu::ImageDesc& desc = between_->desc();
    const uint64_t texelBytes = desc.format == gpu::Format::R32Float ? sizeof(float) : sizeof(glsl::vec4);
    return maxima_.bytes() + texelBytes * desc.layers * texelsOf({between_.get()});
}

}  // namespace sunfit::shadows
