#include "src/gpu/webgpu/device.h"

#include <algorithm>
#include <string>
#include <utility>

namespace sunfit::gpu::webgpu {
namespace {

void requireWithin(uint64_t wanted, uint64_t most, const char* what, const char* unit) {
    if (wanted <= most) return;
    throw Error(Error::Kind::Limit,
                what + std::to_string(wanted) + unit + "; the device's most is " + std::to_string(most));
}

}  // namespace

WebGpuDevice::WebGpuDevice(WGPUDevice device, bool software)
    : device_(device),
      queue_(wgpuDeviceGetQueue(device)),
      bindGroups_(device),
      pipelines_(device),
      transients_(*this, queue_.get()) {
    wgpuDeviceReference(device);
    WGPUSupportedLimits supported{};
    wgpuDeviceGetLimits(device, &supported);
    const WGPULimits& limits = supported.limits;
    largestBufferBytes_ = limits.maxBufferSize;
    capabilities_ = {
        .api = "WebGPU",
        // Word offsets within a gibibyte stay far from overflow.
        .maxBufferBytes = std::min({limits.maxStorageBufferBindingSize, limits.maxBufferSize, uint64_t{1} << 30}),
        .bindingAlignmentBytes =
            std::max(limits.minStorageBufferOffsetAlignment, limits.minUniformBufferOffsetAlignment),
        .maxImageSize = limits.maxTextureDimension2D,
        .maxDispatchGroups = limits.maxComputeWorkgroupsPerDimension,
        // WebGPU does not tell; no API beneath it has fewer.
        .subpixelBits = 4,
        .depthClamp = wgpuDeviceHasFeature(device, WGPUFeatureName_DepthClipControl) != 0,
        .imageAtomics = false,
        .deviceFences = false,
        .inRuns = software,
        .kind = software ? Capabilities::Kind::Software : Capabilities::Kind::GraphicsGpu};
}

void WebGpuDevice::beginFrame(uint64_t frame, uint64_t /*completedFrame*/) {
    if (std::exchange(frame_, frame) == frame) return;
    if (fate_.use_count() > 1) fate_ = std::make_shared<bool>();
    transients_.beginFrame();
    bindGroups_.beginFrame();
    graveyard_.destroyAll();
}

void WebGpuDevice::discardFrame() { *std::exchange(fate_, std::make_shared<bool>()) = true; }

std::unique_ptr<Buffer> WebGpuDevice::createBuffer(uint64_t bytes, Memory memory, const char* name) {
    if (memory == Memory::Readback) throw Error(Error::Kind::Device, "WebGPU has no memory that the CPU can wait for");
    requireWithin(bytes, largestBufferBytes_, "a buffer has ", " bytes");
    return std::make_unique<WebGpuBuffer>(handle(), graveyard_, std::max<uint64_t>(bytes, 16), memory, name);
}

std::unique_ptr<Image> WebGpuDevice::createImage(const ImageDesc& desc, const char* name) {
    requireWithin(std::max(desc.width, desc.height), capabilities_.maxImageSize, "an image is ", " texels across");
    return std::make_unique<WebGpuImage>(handle(), graveyard_, desc, name);
}

std::unique_ptr<Buffer> WebGpuDevice::borrowBuffer(uint64_t handle) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): sunfit_buffer holds the handle of any API.
    return std::make_unique<WebGpuBuffer>(reinterpret_cast<WGPUBuffer>(static_cast<uintptr_t>(handle)));
}

}  // namespace sunfit::gpu::webgpu
