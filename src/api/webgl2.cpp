// <sunfit/webgl2.h>: turns the host's names into the GPU layer's objects, and back.
#include <sunfit/webgl2.h>

#include "src/api/objects.h"
#include "src/gpu/webgl2/commands.h"

namespace {

namespace gpu = sunfit::gpu;
namespace shadows = sunfit::shadows;
using gpu::webgl2::glBuffer;
using gpu::webgl2::GlCommands;
using gpu::webgl2::GlDevice;
using gpu::webgl2::glImage;
using sunfit::api::guarded;
using sunfit::api::output;

GlDevice& deviceOf(const sunfit_context& context) { return static_cast<GlDevice&>(*context.device); }

/// Runs `record` with the context's state taken over.
template <typename Object, typename Record>
sunfit_status recorded(Object* object, Record record) {
    return guarded(object, [&] {
        GlCommands commands(deviceOf(*object->context));
        sunfit::api::requireFrame(*object->context);
        record(commands);
    });
}

shadows::ImagePointer borrow(GLuint texture) {
    return texture != 0 ? std::make_unique<gpu::webgl2::GlImage>(texture, GL_TEXTURE_2D) : nullptr;
}

sunfit_gl_range rangeOf(const gpu::BufferRange& range) {
    if (range.buffer == nullptr) return {};
    return {glBuffer(*range.buffer).data(), static_cast<uint32_t>(range.offset), static_cast<uint32_t>(range.bytes)};
}

}  // namespace

sunfit_status sunfit_gl_context_create(const sunfit_gl_context_desc* desc, sunfit_context** context) {
    if (desc == nullptr) return SUNFIT_INVALID_ARGUMENT;
    return sunfit::api::createContext({.onError = desc->on_error, .user = desc->user}, context,
                                      [&] { return std::make_unique<GlDevice>(desc->zero_to_one_depth); });
}

sunfit_status sunfit_gl_casters_update(sunfit_casters* casters) {
    return recorded(casters, [&](GlCommands& commands) { casters->set.update(commands); });
}

sunfit_status sunfit_gl_instance_posed_vertices(sunfit_casters* casters, sunfit_instance instance,
                                                sunfit_gl_posed_vertices* vertices) {
    return guarded(casters, [&] {
        sunfit_gl_posed_vertices& result = output(vertices, "vertices");
        const auto [positions, normals] = casters->set.posedVertices(instance);
        result = {rangeOf(positions), rangeOf(normals)};
    });
}

sunfit_status sunfit_gl_view_fit(sunfit_view* view, const sunfit_frame* frame, const sunfit_gl_surfaces* surfaces) {
    return recorded(view, [&](GlCommands& commands) {
        sunfit::api::fit(*view, commands, frame, [&](size_t eye) {
            const sunfit_gl_surfaces& given = (&shadows::required(surfaces, "surfaces"))[eye];
            return sunfit::api::HostSurfaces{borrow(given.depth), borrow(given.normals), given.normal_encoding};
        });
    });
}

sunfit_status sunfit_gl_view_draw(sunfit_view* view, sunfit_gl_draw_callback draw_host_casters, void* user) {
    return recorded(view, [&](GlCommands& commands) {
        const auto drawOne = [&](uint32_t cascade, uint32_t /*count*/) {
            commands.release();
            draw_host_casters(user, cascade);
            commands.resume();
        };
        view->view.draw(commands, draw_host_casters != nullptr ? shadows::HostDraw(drawOne) : nullptr);
    });
}

sunfit_status sunfit_gl_view_resolve(sunfit_view* view, uint32_t eye, GLuint mask) {
    return recorded(view, [&](GlCommands& commands) { sunfit::api::resolve(*view, commands, eye, borrow(mask)); });
}

sunfit_status sunfit_gl_view_resources(const sunfit_view* view, sunfit_gl_resources* resources) {
    return guarded(view, [&] {
        sunfit_gl_resources& result = output(resources, "resources");
        const shadows::View& source = view->view;
        const shadows::Maps& maps = source.maps();
        GlDevice& device = deviceOf(*view->context);
        result = {.fit = glBuffer(source.cascades()).words(),
                  .depth_map = glImage(maps.depths()).name(),
                  .soft_map = glImage(maps.soft()).name(),
                  .mask = source.mask() != nullptr ? glImage(*source.mask()).name() : 0,
                  .sampler = device.sampler({}),
                  .shadow_sampler = device.sampler({.compares = true})};
    });
}

sunfit_status sunfit_gl_lights_draw(sunfit_lights* lights, const sunfit_lights_frame* frame) {
    return recorded(lights, [&](GlCommands& commands) {
        sunfit::api::drawLights(*lights, commands, frame);
        // Uploads it, while the state is still ours.
        glBuffer(lights->lights.table()).words();
    });
}

sunfit_status sunfit_gl_lights_get_resources(const sunfit_lights* lights, sunfit_gl_lights_resources* resources) {
    return guarded(lights, [&] {
        sunfit_gl_lights_resources& result = output(resources, "resources");
        const GLuint atlas = glImage(lights->lights.atlas()).name();
        result = {glBuffer(lights->lights.table()).words(), atlas, deviceOf(*lights->context).sampler({})};
    });
}
