// <sunfit/webgpu.h>: turns the host's handles into the GPU layer's, and back.
#include <sunfit/webgpu.h>

#include "src/api/objects.h"
#include "src/gpu/webgpu/commands.h"

namespace {

namespace api = sunfit::api;
namespace gpu = sunfit::gpu;
namespace shadows = sunfit::shadows;
using api::guarded;
using api::output;
using gpu::webgpu::native;
using gpu::webgpu::WebGpuCommands;
using gpu::webgpu::WebGpuDevice;
using shadows::require;

WebGpuDevice& deviceOf(const sunfit_context& context) {
    auto* device = dynamic_cast<WebGpuDevice*>(context.device.get());
    require(device != nullptr, "the context is not on WebGPU");
    return *device;
}

template <typename Object, typename Record>
sunfit_status recordInto(Object* object, WGPUCommandEncoder encoder, Record record) {
    return guarded(object, [&] {
        require(encoder != nullptr, "encoder is null");
        api::requireFrame(*object->context);
        WebGpuCommands commands(deviceOf(*object->context), encoder);
        record(commands);
    });
}

shadows::ImagePointer borrow(WGPUTextureView view) {
    return view != nullptr ? std::make_unique<gpu::webgpu::WebGpuImage>(view) : nullptr;
}

sunfit_wgpu_range rangeOf(gpu::BufferRange range) {
    return {range.buffer != nullptr ? native(*range.buffer).handle() : nullptr, range.offset, range.bytes};
}

}  // namespace

sunfit_status sunfit_wgpu_context_create(const sunfit_wgpu_context_desc* desc, sunfit_context** context) {
    if (desc == nullptr) return SUNFIT_INVALID_ARGUMENT;
    return api::createContext({.onError = desc->on_error, .user = desc->user}, context, [&] {
        require(desc->device != nullptr, "device is null");
        return std::make_unique<WebGpuDevice>(desc->device, desc->software);
    });
}

sunfit_buffer sunfit_wgpu_buffer(WGPUBuffer buffer) { return reinterpret_cast<uintptr_t>(buffer); }

sunfit_status sunfit_wgpu_casters_update(sunfit_casters* casters, WGPUCommandEncoder encoder) {
    return recordInto(casters, encoder, [&](WebGpuCommands& commands) { casters->set.update(commands); });
}

sunfit_status sunfit_wgpu_instance_posed_vertices(sunfit_casters* casters, sunfit_instance instance,
                                                  sunfit_wgpu_posed_vertices* vertices) {
    return guarded(casters, [&] {
        sunfit_wgpu_posed_vertices& result = output(vertices, "vertices");
        deviceOf(*casters->context);
        const auto [positions, normals] = casters->set.posedVertices(instance);
        result = {rangeOf(positions), rangeOf(normals)};
    });
}

sunfit_status sunfit_wgpu_view_fit(sunfit_view* view, WGPUCommandEncoder encoder, const sunfit_frame* frame,
                                   const sunfit_wgpu_surfaces* surfaces) {
    return recordInto(view, encoder, [&](WebGpuCommands& commands) {
        api::fit(*view, commands, frame, [&](size_t eye) {
            const sunfit_wgpu_surfaces& given = (&shadows::required(surfaces, "surfaces"))[eye];
            return api::HostSurfaces{borrow(given.depth), borrow(given.normals), given.normal_encoding,
                                     given.depth_samples};
        });
    });
}

sunfit_status sunfit_wgpu_view_draw(sunfit_view* view, WGPUCommandEncoder encoder,
                                    sunfit_wgpu_draw_callback draw_host_casters, void* user) {
    return recordInto(view, encoder, [&](WebGpuCommands& commands) {
        // Without layered passes, each viewport shows one cascade.
        const auto draw = [&](uint32_t cascade, uint32_t) { draw_host_casters(user, commands.renderPass(), cascade); };
        view->view.draw(commands, draw_host_casters != nullptr ? shadows::HostDraw(draw) : nullptr);
    });
}

sunfit_status sunfit_wgpu_view_resolve(sunfit_view* view, WGPUCommandEncoder encoder, uint32_t eye,
                                       WGPUTextureView mask) {
    return recordInto(view, encoder,
                      [&](WebGpuCommands& commands) { api::resolve(*view, commands, eye, borrow(mask)); });
}

sunfit_status sunfit_wgpu_view_resources(const sunfit_view* view, sunfit_wgpu_resources* resources) {
    return guarded(view, [&] {
        sunfit_wgpu_resources& result = output(resources, "resources");
        WebGpuDevice& device = deviceOf(*view->context);
        const shadows::View& source = view->view;
        result = {.fit = rangeOf(source.cascades()),
                  .depth_map = native(source.maps().depths()).view(),
                  .sampler = device.sampler({}),
                  .tiles = rangeOf(source.floors()),
                  .soft_map = native(source.maps().soft()).view(),
                  .mask = source.mask() != nullptr ? native(*source.mask()).view() : nullptr,
                  .counters = rangeOf({source.counters(), 0, sizeof(sunfit_counters)}),
                  .version = source.resourceVersion()};
    });
}

sunfit_status sunfit_wgpu_lights_draw(sunfit_lights* lights, WGPUCommandEncoder encoder,
                                      const sunfit_lights_frame* frame) {
    return recordInto(lights, encoder, [&](WebGpuCommands& commands) { api::drawLights(*lights, commands, frame); });
}

sunfit_status sunfit_wgpu_lights_get_resources(const sunfit_lights* lights, sunfit_wgpu_lights_resources* resources) {
    return guarded(lights, [&] {
        sunfit_wgpu_lights_resources& result = output(resources, "resources");
        WebGpuDevice& device = deviceOf(*lights->context);
        const shadows::Lights& source = lights->lights;
        result = {.lights = rangeOf(source.table()),
                  .atlas = native(source.atlas()).view(),
                  .sampler = device.sampler({}),
                  .counters = rangeOf(source.counters()),
                  .version = source.resourceVersion()};
    });
}
