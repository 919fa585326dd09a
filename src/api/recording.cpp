// What the recording calls of every graphics API check and do.
#include "src/api/objects.h"

namespace sunfit::api {
namespace {

using shadows::require;
using shadows::required;

std::shared_ptr<const shadows::CasterBuffers> buffersOf(sunfit_casters* casters, const sunfit_context* context) {
    require(casters == nullptr || casters->context == context, "the casters belong to another context");
    return casters != nullptr ? casters->set.buffers() : nullptr;
}

}  // namespace

void requireFrame(const sunfit_context& context) {
    if (context.frame == 0)
        shadows::fail(SUNFIT_INVALID_ORDER, "sunfit_context_begin_frame comes before any recording");
}

void fit(sunfit_view& view, gpu::Commands& commands, const sunfit_frame* frame,
         const std::function<HostSurfaces(size_t eye)>& borrow) {
    const size_t eyeCount = required(frame, "frame").second_eye != nullptr ? 2 : 1;
    decltype(view.surfaces) images;
    std::array<shadows::Surfaces, 2> eyes;
    for (size_t eye = 0; eye < eyeCount; ++eye) {
        HostSurfaces given = borrow(eye);
        shadows::requireEnum(given.normalEncoding, SUNFIT_NORMALS_SIGNED, "normal_encoding");
        const uint32_t samples = std::max(given.depthSamples, 1U);
        require(samples <= 16 && std::has_single_bit(samples), "depth_samples is ", samples,
                "; it must be 1, 2, 4, 8 or 16");
        require(eyeCount == 1 || given.depth != nullptr, "with a second_eye, each depth is needed");
        eyes[eye] = {given.depth.get(), given.normals.get(), given.normalEncoding, samples};
        images[2 * eye] = std::move(given.depth);
        images[2 * eye + 1] = std::move(given.normals);
    }
    view.view.fit(commands, *frame, std::span(eyes).first(eyeCount), buffersOf(frame->casters, view.context));
    view.surfaces = std::move(images);
}

void resolve(sunfit_view& view, gpu::Commands& commands, uint32_t eye, const shadows::ImagePointer& mask) {
    require(eye == 0 || mask != nullptr, "mask is null");
    view.view.resolve(commands, eye, mask.get());
}

void drawLights(sunfit_lights& lights, gpu::Commands& commands, const sunfit_lights_frame* frame) {
    const auto casters = buffersOf(required(frame, "frame").casters, lights.context);
    lights.lights.draw(commands, *frame, casters.get());
}

}  // namespace sunfit::api
