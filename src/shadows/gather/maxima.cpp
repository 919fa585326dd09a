#include "src/shadows/gather/maxima.h"

#include "shadow_shaders.h"

namespace sunfit::shadows {
namespace {

glsl::uvec2 eighthOf(glsl::uvec2 size) { return {gpu::groupsFor(size[0], 8), gpu::groupsFor(size[1], 8)}; }

/// Only grows, since eyes, covers and soft filters take turns with it.
void reserve(gpu::Device& device, ImagePointer& image, glsl::uvec2 size, uint32_t layers) {
    const gpu::ImageDesc old = image ? image->desc() : gpu::ImageDesc{};
    ensureImage(device, image,
                {gpu::Format::Rgba32Float, std::max(old.width, size[0]), std::max(old.height, size[1]), layers, 1,
                 gpu::ImageUse::Storage},
                "maxima");
}

}  // namespace

std::array<gpu::Binding, 2> Maxima::gather(gpu::Device& device, gpu::Commands& commands,
                                           const gpu::ComputeProgram& kernel, gpu::Binding chooser, const Eye& eye,
                                           const gpu::BufferRange* covers, uint32_t layers) {
    const glsl::Frame& frame = eye.analysedFrame();
    constexpr uint32_t kPerRegion = glsl::kRegionBlocks / glsl::kGatheredBlocks;
    glsl::uvec2 size{frame.regions[0] * kPerRegion, frame.regions[1] * kPerRegion};
    if (covers != nullptr) size = {glsl::kGatheredCovers, gpu::groupsFor(frame.coverCount, glsl::kGatheredCovers)};
    reserve(device, pingPong_[0], size, layers);
    reserve(device, pingPong_[1], eighthOf(size), layers);
    commands.dispatch(kernel,
                      {gpu::uniform(eye.analysedConstants()), chooser, gpu::storageImage(*pingPong_[0]),
                       covers != nullptr ? gpu::storage(*covers) : gpu::texture(eye.analysis().blocks()),
                       gpu::texture(eye.analysis().depth())},
                      {size[0], size[1]});
    for (size_t step = 0;; ++step, size = eighthOf(size)) {
        const std::array source = {gpu::uniform(commands.uploadValue(size)), gpu::texture(*pingPong_[step % 2])};
        if (eighthOf(size) == glsl::uvec2{1, 1}) return source;
        commands.dispatch({&shaders::reduceMaxima}, {source[0], source[1], gpu::storageImage(*pingPong_[1 - step % 2])},
                          {eighthOf(size)[0], eighthOf(size)[1], layers});
    }
}

uint64_t Maxima::bytes() const {
    const uint64_t layers = pingPong_[0] ? pingPong_[0]->desc().layers : 0;
    return sizeof(glsl::vec4) * layers * texelsOf({pingPong_[0].get(), pingPong_[1].get()});
}

}  // namespace sunfit::shadows
