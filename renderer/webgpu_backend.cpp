// The renderer's device on WebGPU, and its calls into <sunfit/webgpu.h>.
#include <emscripten/html5_webgpu.h>
#include <sunfit/webgpu.h>

#include "renderer/web_backend.h"
#include "src/gpu/webgpu/commands.h"
#include "src/gpu/webgpu/device.h"
#include "src/gpu/webgpu/resources.h"

namespace sunfit::renderer {
namespace {

using gpu::webgpu::WebGpuImage;

WGPUCommandEncoder encoderOf(gpu::Commands& commands) {
    return static_cast<gpu::webgpu::WebGpuCommands&>(commands).handle();
}

WGPUTextureView viewOf(const gpu::Image* image) {
    return image != nullptr ? static_cast<const WebGpuImage*>(image)->view() : nullptr;
}

std::unique_ptr<gpu::Image> borrowImage(WGPUTextureView view) { return std::make_unique<WebGpuImage>(view); }

/// Submits also what was recorded before a failure, which sunfit counts on having happened.
class Submission {
public:
    explicit Submission(WGPUDevice device)
        : queue_(wgpuDeviceGetQueue(device)), encoder_(wgpuDeviceCreateCommandEncoder(device, nullptr)) {}
    Submission(const Submission&) = delete;
    Submission& operator=(const Submission&) = delete;
    ~Submission() {
        WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder_, nullptr);
        wgpuQueueSubmit(queue_, 1, &commands);
        wgpuCommandBufferRelease(commands);
        wgpuCommandEncoderRelease(encoder_);
        wgpuQueueRelease(queue_);
    }

    WGPUCommandEncoder encoder() const { return encoder_; }

private:
    WGPUQueue queue_;
    WGPUCommandEncoder encoder_;
};

class WebGpuBackend final : public WebBackend {
public:
    explicit WebGpuBackend(bool software) : software_(software), device_(handle_, software) {}

    gpu::Device& device() override { return device_; }
    bool hasExactDepth() const override { return !software_; }
    uintptr_t textureOf(const gpu::Image& image) const override {
        return reinterpret_cast<uintptr_t>(static_cast<const WebGpuImage&>(image).texture());
    }

    std::vector<Timestamp> runFrame(const std::function<void(gpu::Commands&)>& record) override {
        beginFrame();
        const Submission submission(handle_);
        gpu::webgpu::WebGpuCommands commands(device_, submission.encoder());
        record(commands);
        return {};
    }

    sunfit_status createContext(sunfit_error_callback onError, bool, sunfit_context*& context) override {
        const sunfit_wgpu_context_desc desc{.device = handle_, .software = software_, .on_error = onError};
        return sunfit_wgpu_context_create(&desc, &context);
    }

    sunfit_status updateCasters(gpu::Commands& commands, sunfit_casters& casters) override {
        return sunfit_wgpu_casters_update(&casters, encoderOf(commands));
    }

    sunfit_status posedVertices(sunfit_casters& casters, sunfit_instance instance, PosedVertices& vertices) override {
        sunfit_wgpu_posed_vertices posed{};
        const sunfit_status status = sunfit_wgpu_instance_posed_vertices(&casters, instance, &posed);
        vertices = {borrow(posed.positions), borrow(posed.normals)};
        return status;
    }

    sunfit_status fitView(gpu::Commands& commands, sunfit_view& view, const sunfit_frame& frame,
                          const gpu::Image* depth, const gpu::Image* normals) override {
        const sunfit_wgpu_surfaces surfaces{.depth = viewOf(depth), .normals = viewOf(normals)};
        return sunfit_wgpu_view_fit(&view, encoderOf(commands), &frame, &surfaces);
    }

    sunfit_status drawView(gpu::Commands& commands, sunfit_view& view) override {
        return sunfit_wgpu_view_draw(&view, encoderOf(commands), nullptr, nullptr);
    }

    sunfit_status resolveView(gpu::Commands& commands, sunfit_view& view, const gpu::Image& mask) override {
        return sunfit_wgpu_view_resolve(&view, encoderOf(commands), 0, viewOf(&mask));
    }

    sunfit_status viewResources(const sunfit_view& view, BorrowedMaps& maps) override {
        sunfit_wgpu_resources bound{};
        if (const sunfit_status status = sunfit_wgpu_view_resources(&view, &bound); status != SUNFIT_OK) return status;
        maps = {{borrowImage(bound.depth_map)}, borrow(bound.fit), borrowImage(bound.soft_map)};
        return SUNFIT_OK;
    }

    sunfit_status drawLights(gpu::Commands& commands, sunfit_lights& lights,
                             const sunfit_lights_frame& frame) override {
        return sunfit_wgpu_lights_draw(&lights, encoderOf(commands), &frame);
    }

    sunfit_status lightsResources(const sunfit_lights& lights, BorrowedAtlas& atlas) override {
        sunfit_wgpu_lights_resources bound{};
        if (const auto status = sunfit_wgpu_lights_get_resources(&lights, &bound); status != SUNFIT_OK) return status;
        atlas = {{borrowImage(bound.atlas)}, borrow(bound.lights)};
        return SUNFIT_OK;
    }

private:
    BorrowedRange borrow(const sunfit_wgpu_range& range) {
        if (range.buffer == nullptr) return {};
        return {device_.borrowBuffer(sunfit_wgpu_buffer(range.buffer)), range.offset, range.bytes};
    }

    WGPUDevice handle_ = emscripten_webgpu_get_device();
    bool software_;
    gpu::webgpu::WebGpuDevice device_;
};

}  // namespace

std::unique_ptr<WebBackend> createWebGpuBackend(bool software) { return std::make_unique<WebGpuBackend>(software); }

}  // namespace sunfit::renderer
