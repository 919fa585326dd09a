#include "src/gpu/webgpu/resources.h"

#include <algorithm>

namespace sunfit::gpu::webgpu {
namespace {

template <typename Object>
void keep(std::vector<Object>& list, Object object) noexcept {
    try {
        list.push_back(std::move(object));
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the garbage collector frees it, later.
    }
}

}  // namespace

void Graveyard::bury(Owned<WGPUBuffer> buffer) noexcept { keep(buffers_, std::move(buffer)); }
void Graveyard::bury(Owned<WGPUTexture> texture) noexcept { keep(textures_, std::move(texture)); }

void Graveyard::destroyAll() {
    for (const auto& buffer : buffers_) wgpuBufferDestroy(buffer.get());
    for (const auto& texture : textures_) wgpuTextureDestroy(texture.get());
    buffers_.clear();
    textures_.clear();
}

WebGpuBuffer::WebGpuBuffer(WGPUDevice device, Graveyard& graveyard, uint64_t bytes, Memory memory, const char* name)
    : graveyard_(&graveyard), bytes_(bytes) {
    const WGPUBufferDescriptor desc{.label = name,
                                    .usage = WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst | WGPUBufferUsage_Index |
                                             WGPUBufferUsage_Vertex | WGPUBufferUsage_Uniform |
                                             WGPUBufferUsage_Storage | WGPUBufferUsage_Indirect,
                                    .size = roundUp(bytes, 4)};
    if (memory == Memory::Upload) upload_ = std::make_unique_for_overwrite<std::byte[]>(static_cast<size_t>(desc.size));
    handle_.reset(wgpuDeviceCreateBuffer(device, &desc));
}

WebGpuBuffer::WebGpuBuffer(WGPUBuffer borrowed) : bytes_(wgpuBufferGetSize(borrowed)), handle_(borrowed) {
    wgpuBufferReference(borrowed);
}

WebGpuBuffer::~WebGpuBuffer() {
    if (graveyard_ != nullptr) graveyard_->bury(std::move(handle_));
}

void WebGpuBuffer::write(WGPUQueue queue, uint64_t offset, uint64_t bytes) const {
    wgpuQueueWriteBuffer(queue, handle(), offset, mapped() + offset, static_cast<size_t>(roundUp(bytes, 4)));
}

WebGpuImage::WebGpuImage(WGPUDevice device, Graveyard& graveyard, const ImageDesc& desc, const char* name)
    : graveyard_(&graveyard), desc_(desc) {
    // Clearing and filtering down are passes, so any image may be a target.
    WGPUTextureUsageFlags usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment |
                                  WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst;
    if (desc.use == ImageUse::Storage) usage |= WGPUTextureUsage_StorageBinding;
    const WGPUTextureDescriptor texture{.label = name,
                                        .usage = usage,
                                        .dimension = WGPUTextureDimension_2D,
                                        .size = {desc.width, desc.height, std::max(desc.layers, 1U)},
                                        .format = textureFormatOf(desc),
                                        .mipLevelCount = desc.levels,
                                        .sampleCount = 1};
    texture_.reset(wgpuDeviceCreateTexture(device, &texture));
    const WGPUTextureViewDescriptor whole{
        .label = name,
        .dimension = desc.layers > 0 ? WGPUTextureViewDimension_2DArray : WGPUTextureViewDimension_2D,
        .mipLevelCount = desc.levels,
        .arrayLayerCount = texture.size.depthOrArrayLayers,
        .aspect = WGPUTextureAspect_All};
    view_.reset(wgpuTextureCreateView(texture_.get(), &whole));
    if (desc.layers == 0 && desc.levels == 1) return;
    for (uint32_t layer = 0; layer < whole.arrayLayerCount; ++layer) layers_.push_back(viewOf(layer, 0));
}

WebGpuImage::WebGpuImage(WGPUTextureView borrowed, const ImageDesc& desc) : desc_(desc), view_(borrowed) {
    wgpuTextureViewReference(borrowed);
}

WebGpuImage::~WebGpuImage() {
    if (graveyard_ != nullptr) graveyard_->bury(std::move(texture_));
}

Owned<WGPUTextureView> WebGpuImage::viewOf(uint32_t layer, uint32_t level) const {
    const WGPUTextureViewDescriptor part{.dimension = WGPUTextureViewDimension_2D,
                                         .baseMipLevel = level,
                                         .mipLevelCount = 1,
                                         .baseArrayLayer = layer,
                                         .arrayLayerCount = 1,
                                         .aspect = WGPUTextureAspect_All};
    return Owned<WGPUTextureView>(wgpuTextureCreateView(texture(), &part));
}

const FormatTraits& traitsOf(Format format) {
    static constexpr std::array<FormatTraits, static_cast<size_t>(Format::Depth32) + 1> kTraits = {{
        {},
        {WGPUTextureFormat_R8Unorm, WGPUVertexFormat_Undefined, true},
        {WGPUTextureFormat_RGBA8Unorm, WGPUVertexFormat_Unorm8x4, true},
        {WGPUTextureFormat_RGBA8UnormSrgb, WGPUVertexFormat_Undefined, true},
        {WGPUTextureFormat_RGB10A2Unorm, WGPUVertexFormat_Undefined, true},
        {WGPUTextureFormat_RGBA16Float, WGPUVertexFormat_Float16x4, true},
        {WGPUTextureFormat_R32Uint, WGPUVertexFormat_Uint32},
        {WGPUTextureFormat_R32Float, WGPUVertexFormat_Float32},
        {WGPUTextureFormat_RG32Float, WGPUVertexFormat_Float32x2},
        {WGPUTextureFormat_Undefined, WGPUVertexFormat_Float32x3},
        {WGPUTextureFormat_RGBA32Float, WGPUVertexFormat_Float32x4},
        {WGPUTextureFormat_Depth16Unorm},
        {WGPUTextureFormat_Depth24Plus},
        {WGPUTextureFormat_Depth32Float},
    }};
    static_assert(kTraits.back().texture == WGPUTextureFormat_Depth32Float, "each Format needs a row");
    return kTraits[static_cast<size_t>(format)];
}

WGPUTextureFormat textureFormatOf(const ImageDesc& desc) {
    const bool tooNarrow = desc.format == Format::R8Unorm && desc.use == ImageUse::Storage;
    return traitsOf(tooNarrow ? Format::Rgba8Unorm : desc.format).texture;
}

}  // namespace sunfit::gpu::webgpu
