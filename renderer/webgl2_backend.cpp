// The renderer's device on WebGL2, and its calls into <sunfit/webgl2.h>.
#include <sunfit/webgl2.h>

#include "renderer/web_backend.h"
#include "src/gpu/webgl2/commands.h"
#include "src/gpu/webgl2/device.h"
#include "src/gpu/webgl2/resources.h"

namespace sunfit::renderer {
namespace {

using gpu::webgl2::GlImage;

GLuint nameOf(const gpu::Image* image) { return image != nullptr ? static_cast<const GlImage*>(image)->name() : 0; }

std::unique_ptr<gpu::Image> borrowArray(GLuint texture) {
    return std::make_unique<GlImage>(texture, GL_TEXTURE_2D_ARRAY);
}

/// sunfit's calls disturb the context's state, as any other user of it would.
sunfit_status resumed(gpu::Commands& commands, sunfit_status status) {
    static_cast<gpu::webgl2::GlCommands&>(commands).resume();
    return status;
}

class WebGl2Backend final : public WebBackend {
public:
    WebGl2Backend(bool zeroToOneDepth, bool software)
        : exactDepth_(zeroToOneDepth && !software), device_(zeroToOneDepth) {}

    gpu::Device& device() override { return device_; }
    bool hasExactDepth() const override { return exactDepth_; }
    uintptr_t textureOf(const gpu::Image& image) const override { return nameOf(&image); }

    std::vector<Timestamp> runFrame(const std::function<void(gpu::Commands&)>& record) override {
        beginFrame();
        gpu::webgl2::GlCommands commands(device_);
        record(commands);
        return {};
    }

    sunfit_status createContext(sunfit_error_callback onError, bool, sunfit_context*& context) override {
        const sunfit_gl_context_desc desc{.zero_to_one_depth = device_.capabilities().zeroToOneDepth,
                                          .on_error = onError};
        return sunfit_gl_context_create(&desc, &context);
    }

    sunfit_status updateCasters(gpu::Commands& commands, sunfit_casters& casters) override {
        return resumed(commands, sunfit_gl_casters_update(&casters));
    }

    sunfit_status posedVertices(sunfit_casters& casters, sunfit_instance instance, PosedVertices& vertices) override {
        sunfit_gl_posed_vertices posed{};
        const sunfit_status status = sunfit_gl_instance_posed_vertices(&casters, instance, &posed);
        vertices = {borrow(posed.positions), borrow(posed.normals)};
        return status;
    }

    sunfit_status fitView(gpu::Commands& commands, sunfit_view& view, const sunfit_frame& frame,
                          const gpu::Image* depth, const gpu::Image* normals) override {
        const sunfit_gl_surfaces surfaces{.depth = nameOf(depth), .normals = nameOf(normals)};
        return resumed(commands, sunfit_gl_view_fit(&view, &frame, &surfaces));
    }

    sunfit_status drawView(gpu::Commands& commands, sunfit_view& view) override {
        return resumed(commands, sunfit_gl_view_draw(&view, nullptr, nullptr));
    }

    sunfit_status resolveView(gpu::Commands& commands, sunfit_view& view, const gpu::Image& mask) override {
        return resumed(commands, sunfit_gl_view_resolve(&view, 0, nameOf(&mask)));
    }

    sunfit_status viewResources(const sunfit_view& view, BorrowedMaps& maps) override {
        sunfit_gl_resources bound{};
        if (const sunfit_status status = sunfit_gl_view_resources(&view, &bound); status != SUNFIT_OK) return status;
        maps = {{borrowArray(bound.depth_map)}, borrowWords(bound.fit), borrowArray(bound.soft_map)};
        return SUNFIT_OK;
    }

    sunfit_status drawLights(gpu::Commands& commands, sunfit_lights& lights,
                             const sunfit_lights_frame& frame) override {
        return resumed(commands, sunfit_gl_lights_draw(&lights, &frame));
    }

    sunfit_status lightsResources(const sunfit_lights& lights, BorrowedAtlas& atlas) override {
        sunfit_gl_lights_resources bound{};
        if (const auto status = sunfit_gl_lights_get_resources(&lights, &bound); status != SUNFIT_OK) return status;
        atlas = {{borrowArray(bound.atlas)}, borrowWords(bound.lights)};
        return SUNFIT_OK;
    }

private:
    BorrowedRange borrow(const sunfit_gl_range& range) {
        if (range.buffer == 0) return {};
        return {device_.borrowBuffer(range.buffer), range.offset, range.bytes};
    }

    BorrowedRange borrowWords(GLuint texture) { return {device_.borrowWords(texture), 0, 0}; }

    bool exactDepth_;
    gpu::webgl2::GlDevice device_;
};

}  // namespace

std::unique_ptr<WebBackend> createWebGl2Backend(bool zeroToOneDepth, bool software) {
    return std::make_unique<WebGl2Backend>(zeroToOneDepth, software);
}

}  // namespace sunfit::renderer
